bin_PROGRAMS = app
app_SOURCES = app.c wire.h wire.lock.h
AM_CFLAGS = $(CTDC_CFLAGS) -include $(srcdir)/wire.lock.h

# A compile cannot tell that a locked type is gone.
check-local:
	CC='$(CC)' $(CTDC) lock --verify -o $(srcdir)/wire.lock.h $(srcdir)/wire.h
