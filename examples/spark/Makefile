# Run `make`, then `spark-submit job.py orders invoices rejected`, with ctdc_spark on PYTHONPATH.
CFLAGS += $(shell pkg-config --cflags ctdc libctdc)
LDLIBS += $(shell pkg-config --libs libctdc)

libbilling.so: billing.c billing.h
	$(CC) $(CPPFLAGS) $(CFLAGS) -shared -fPIC -o $@ billing.c $(LDFLAGS) $(LDLIBS)
