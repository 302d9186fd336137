"""Qt views. They take plain data and emit signals; they know no database and run no model."""
