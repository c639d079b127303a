# Run `make`, then `spark-submit job.py`.
CTDC ?= ctdc

trade.json: trade.h
	$(CTDC) export --to spark -o $@ $< trade
