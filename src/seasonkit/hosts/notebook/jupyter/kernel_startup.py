"""Run by each kernel of `seasonkit lab` and of Binder, as PYTHONSTARTUP. It leaves no names."""

if "ipykernel" in __import__("sys").modules:
    __import__("IPython").get_ipython().extension_manager.load_extension(
        "seasonkit.hosts.notebook.reopening"
    )
