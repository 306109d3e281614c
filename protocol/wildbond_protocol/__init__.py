"""The messages that the Foundry module and the rules server exchange."""
