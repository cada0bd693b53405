/* A plug-in for qemu-user 7.2 that counts each thread's instructions.
 *
 * The counts are 64-bit words in the file named by COUNT_FILE, indexed by thread ID, so that the
 * emulated program can map the file and read them as it runs. Debian ships no header for plug-ins.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define SLOTS 4096

size_t qemu_plugin_tb_n_insns(void *block);
void qemu_plugin_register_vcpu_init_cb(uint64_t id, void (*callback)(uint64_t, unsigned));
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*callback)(unsigned, void *),
                                          int flags, void *data);

int qemu_plugin_version = 1;

static uint64_t *counts;
/* QEMU makes a CPU for each thread, and reuses its number when the thread ends. */
static uint64_t *count_of_cpu[SLOTS];

static void on_new_cpu(uint64_t id, unsigned cpu) { count_of_cpu[cpu % SLOTS] = NULL; }

static void on_execute(unsigned cpu, void *instructions)
{
    uint64_t **count = &count_of_cpu[cpu % SLOTS];
    if (!*count)
        *count = &counts[gettid() % SLOTS];
    **count += (uintptr_t)instructions;
}

static void on_translate(uint64_t id, void *block)
{
    void *instructions = (void *)qemu_plugin_tb_n_insns(block);
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_execute, 0, instructions);
}

int qemu_plugin_install(uint64_t id, void *info, int argc, char **argv)
{
    size_t size = SLOTS * sizeof *counts;
    int file = open(getenv("COUNT_FILE"), O_RDWR | O_CREAT | O_TRUNC, 0644);
    if (file < 0 || ftruncate(file, size))
        return 1;
    counts = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    qemu_plugin_register_vcpu_init_cb(id, on_new_cpu);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    return counts == MAP_FAILED;
}
