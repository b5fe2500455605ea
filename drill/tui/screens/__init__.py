"""The screens, one per module. The app imports each one when it is first opened."""
