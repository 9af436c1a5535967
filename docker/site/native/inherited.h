// The descriptors that the launcher hands to init, after its input, output and error.
#pragma once

enum { WRITABLE_LAYER_FD = 3, IMAGE_FD, PARTS_FD, LAST_PID_FD, RESERVED_PORTS_FD, TCP_ATTEMPTS_FD, DATAGRAMS_FD, LOAD_FD,
       MEMORY_FD, PROCESSOR_FD, FIRST_FREE_FD };
