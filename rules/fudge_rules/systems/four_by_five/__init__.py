"""Expanded Four by Five Magic, by Jorge Arredondo, after Steffan O’Sullivan."""
