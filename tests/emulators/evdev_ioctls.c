/* Preloaded into an emulator, this makes a pseudo-terminal answer evdev's ioctls, so that SDL takes
 * it for a joystick on a machine with no /dev/uinput. The reply to request NR on /dev/pts/N is the
 * file $EVDEV_REPLIES/N-NR. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

int ioctl(int descriptor, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *reply = va_arg(arguments, void *);
    va_end(arguments);

    char terminal[64], path[4096];
    if (_IOC_TYPE(request) != 'E' || ttyname_r(descriptor, terminal, sizeof terminal)) {
        int (*real_ioctl)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
        return real_ioctl(descriptor, request, reply);
    }
    if (_IOC_NR(request) == _IOC_NR(EVIOCGID)) /* evdev has no events from before it was opened */
        tcflush(descriptor, TCIFLUSH);
    snprintf(path, sizeof path, "%s%s-%d", getenv("EVDEV_REPLIES"), strrchr(terminal, '/'),
             (int)_IOC_NR(request));
    int file = open(path, O_RDONLY);
    if (file < 0) {
        errno = EINVAL;
        return -1;
    }
    memset(reply, 0, _IOC_SIZE(request));
    int length = read(file, reply, _IOC_SIZE(request));
    close(file);
    return _IOC_NR(request) == _IOC_NR(EVIOCGID) ? 0 : length;
}
