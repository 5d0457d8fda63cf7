"""Harvesting facts (Tandon, de Melo and Weikum 2011). Begin with algorithm.py, which is the paper's Algorithm 1."""
