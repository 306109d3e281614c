"""A table with no Foundry: what Foundry, dnd5e and the module do, in memory. It holds none of our rules."""
