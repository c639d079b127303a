/* The install trees of earlier releases, kept so that each is built once. */
#ifndef CLI_CACHE_H
#define CLI_CACHE_H

/* `recipe` says what was built and how. The compiler and the machine are added to it here. Returns
 * the tree's folder, or NULL. */
const char *find_in_cache(const char *recipe);

/* A new folder from which a tree can be moved into the cache. */
const char *folder_for_cache(void);

/* Moves it there if it can, and returns where it now is. */
const char *keep_in_cache(const char *recipe, const char *folder);

#endif
