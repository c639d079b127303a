/* Work on data needs engines that ctdc does not depend on, so the program ctdc-data does it. */
#ifndef CLI_DATA_PROGRAM_H
#define CLI_DATA_PROGRAM_H

/* Its path. Fails the command, and says how to get the program, if it is not installed. */
const char *find_data_program(void);

#endif
