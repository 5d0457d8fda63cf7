"""The critic of facts, which the 2011 paper lacks. It judges each fact for one sense of its head. See judge.py."""
