"""Subset sum: which of the weights add up to the target?"""
