"""Association rules: Apriori and FPGrowth, on one miner."""
