# make lock             freezes release 1
# make RELEASE=2        builds release 2 under that lock
# make lock RELEASE=2   records what release 2 added
RELEASE = 1
CTDC = ctdc
PLUGIN = ctdc

acme.o: acme.c release-$(RELEASE)/acme.h abi.lock.h
	$(CC) $(CFLAGS) -fplugin=$(PLUGIN) -include abi.lock.h -Irelease-$(RELEASE) -c acme.c

.PHONY: lock
lock:
	CC='$(CC)' $(CTDC) lock -o abi.lock.h release-$(RELEASE)/acme.h \
		--policy 'layout, reserved(reserved), ignore(ACME_CODEC_COUNT)' -- $(CFLAGS)
