/* Enforces locks, which reach the plugin as strings in an attribute. */
#ifndef CTDC_LOCKS_H
#define CTDC_LOCKS_H

class shapes;
class type_finder;

void register_lock_attribute();

bool has_locks();
void enforce_locks(shapes *all, type_finder *finder);

#endif
