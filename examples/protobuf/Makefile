# A change to either reading.proto or reading.avsc that parts the two stops the build.
CTDC ?= ctdc
CTDC_PLUGIN ?= ctdc
CFLAGS += -fplugin=$(CTDC_PLUGIN)

check.o: check.c reading.h reading.pb-c.h

%.h: %.avsc
	$(CTDC) import -o $@ $<

%.pb-c.c %.pb-c.h: %.proto
	protoc-c --c_out=. $<
