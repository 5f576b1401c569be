"""The parts of a C file for inputs that are dates."""

INTERFACE = """\
#ifdef NETWORK_FLOAT
#error "An input is a date, and a float cannot hold one. Leave NETWORK_FLOAT undefined."
#endif

/* A date input's number: the seconds since 1970. For a time of day alone, use 1 January 1970. */
double network_date(int year, int month, int day, int hour, int minute, double second);

"""

SOURCE = """\
double network_date(int year, int month, int day, int hour, int minute, double second)
{
    long years = year - (month < 3); /* They begin in March, so that a leap day comes last. */
    long days = 365 * years + years / 4 - years / 100 + years / 400
                + (153L * ((month + 9) % 12) + 2) / 5 + day - 719469L;
    return 86400.0 * (double)days + 3600.0 * hour + 60.0 * minute + second;
}

/* A date's place on the circle of each cycle: the months, the weekdays and the hours. */
static void network_encode_cycles(int cycles, double seconds, network_real *values)
{
    /* A double of 32 bits, as on an AVR, may have rounded midnight down. */
    double late = seconds + (sizeof(double) < 8 ? 256 : 0), days = floor(late / 86400), turns[3];
    int months = (int)(days / 30.436875) + 12 * 1970 + 1;
    while (network_date(months / 12, months % 12 + 1, 1, 0, 0, 0) > late) months--;
    turns[0] = months % 12 / 12.0;
    turns[1] = fmod(days + 3, 7) / 7;
    turns[2] = seconds / 86400 - days;
    for (int i = 0; i < 3; i++) {
        if (!(cycles >> i & 1)) continue;
        *values++ = sin(6.283185307179586 * turns[i]);
        *values++ = cos(6.283185307179586 * turns[i]);
    }
}
"""

ENCODING = "\n        if (column->cycles) network_encode_cycles(column->cycles, x, values + 1);"
CYCLES = ("month", "weekday", "hour")  # In the order of their bits.
