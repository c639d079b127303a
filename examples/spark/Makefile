# Run `make`, then `spark-submit job.py orders.parquet invoices.parquet`.
# libctdc is linked in, so executors need nothing installed.
CTDC_PLUGIN ?= ctdc
CFLAGS += -fplugin=$(CTDC_PLUGIN) $(shell pkg-config --cflags libctdc)
LDLIBS += -Wl,-Bstatic $(shell pkg-config --libs libctdc) -Wl,-Bdynamic

libbilling.so: billing.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ $< $(LDFLAGS) $(LDLIBS)
