// One request at a time to the kernel's routing tables, for the launcher and for init.
#pragma once
#include <linux/rtnetlink.h>
#include <stddef.h>

void begin(int type, int flags, const void *body, size_t size);
struct rtattr *attribute(int type, const void *data, size_t size);
void address_attribute(int type, const char *address);
/** Makes an attribute hold all that was added after it. */
void enclose(struct rtattr *outer);
/** Answers like a system call. */
int send_request(void);
