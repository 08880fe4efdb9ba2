"""Makes every form, and every API write with an `Idempotency-Key`, safe to send twice."""
