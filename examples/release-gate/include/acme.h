#ifndef ACME_H
#define ACME_H

int acme_open(const char *path);
int acme_close(int file);

#endif
