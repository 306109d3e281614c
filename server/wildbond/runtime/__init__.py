"""What a rule talks to: the ruling, its steps, its questions, its card and the facts. Pure."""
