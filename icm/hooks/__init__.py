"""`icm hook`: the team's rules, told to an agent at the moment when they apply.

An agent waits for every call, and most calls have nothing to say. So the modules on that path
import no library and start no process, and the others are imported where they are needed.
"""
