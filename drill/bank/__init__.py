"""The loader that turns YAML into validated questions. A bank contains only data."""
