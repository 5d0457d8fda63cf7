"""Facts harvested with learned patterns (Tandon, de Melo and Weikum, AAAI 2011)."""
