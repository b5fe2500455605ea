"""The expression language of banks, the scratchpad and the answer box."""
