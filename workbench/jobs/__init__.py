"""Background threads and the engine processes behind them."""
