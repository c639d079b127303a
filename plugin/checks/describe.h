/* CTDC_DESCRIBE: a type's shape as constant data in the program. */
#ifndef CTDC_DESCRIBE_H
#define CTDC_DESCRIBE_H

void register_describe_attribute();

/* At the end of parsing, so that a shape holds the types that are defined after it. */
void fill_descriptions();

#endif
