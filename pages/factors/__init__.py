"""The four factors that move a score besides the algorithm."""

from pages.factors import balance, cost, testing, training
from pages.kit.page import Page

PAGE = Page("factors", [training.PART, testing.PART, balance.PART, cost.PART])
