"""Links that open the notebooks on Binder or on a school's JupyterHub."""
