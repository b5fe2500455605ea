"""The `numeric` part: a number or an interval, computed for each variant."""
