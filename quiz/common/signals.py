from django.dispatch import Signal

# Sent, with no arguments, after migrating: on first use, whenever a migration or a .toml or .mtgr
# file under quiz/ or rules/ has changed, and each time `serve` starts. An app that ships data
# connects a receiver in its AppConfig.ready(). Loading twice must change nothing. Keep the
# receiver's imports inside it, since ready() runs before every command.
load_builtin = Signal()
