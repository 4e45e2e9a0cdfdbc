"""Each package here is an attack mechanic, as `base.Mechanic` describes. The modules are what they share."""
