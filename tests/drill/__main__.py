from tests.drill.command import drill_command

drill_command()
