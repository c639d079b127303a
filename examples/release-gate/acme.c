#include <acme.h>

int acme_open(const char *path)
{
    return path ? 1 : -1;
}

int acme_close(int file)
{
    return file == 1 ? 0 : -1;
}
