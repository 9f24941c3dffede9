package dev.stowage.read.kluctl.jinja;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A moment from Kluctl's {@code time} functions. Durations are microseconds.
 *
 * @param offset absent for a time that names no zone
 */
record Time(LocalDateTime local, @Nullable ZoneOffset offset) {
    static final Map<String, Object> MODULE = Map.of(
            "now",
            (Python.Callable) _ -> now(ZoneId.systemDefault()),
            "utcnow",
            (Python.Callable) _ -> now(ZoneOffset.UTC),
            "parse_iso",
            (Python.Callable) call -> parse(call.text(0, "time")),
            "second",
            1_000_000L,
            "minute",
            60_000_000L,
            "hour",
            3_600_000_000L);

    Time plus(long microseconds) {
        return new Time(local.plus(microseconds, ChronoUnit.MICROS), offset);
    }

    Instant instant() {
        return local.atZone(offset == null ? ZoneId.systemDefault() : offset).toInstant();
    }

    Python.@Nullable Callable method(String name) {
        return switch (name) {
            case "weekday" -> _ -> local.getDayOfWeek().getValue() - 1L;
            case "hour" -> _ -> (long) local.getHour();
            case "minute" -> _ -> (long) local.getMinute();
            case "second" -> _ -> (long) local.getSecond();
            case "nanosecond" -> _ -> (long) local.get(ChronoField.NANO_OF_SECOND);
            case "as_timezone" -> call -> in(call.text(0, "zone"));
            default -> null;
        };
    }

    @Override
    public String toString() {
        String pattern =
                local.get(ChronoField.NANO_OF_SECOND) == 0 ? "uuuu-MM-dd'T'HH:mm:ss" : "uuuu-MM-dd'T'HH:mm:ss.SSSSSS";
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(local)
                + (offset == null ? "" : offset.getId().replace("Z", "+00:00"));
    }

    private Time in(String zone) {
        if (!ZoneId.getAvailableZoneIds().contains(zone)) {
            throw Fault.unknown("time zone", zone, ZoneId.getAvailableZoneIds());
        }
        OffsetDateTime there = OffsetDateTime.ofInstant(instant(), ZoneId.of(zone));
        return new Time(there.toLocalDateTime(), there.getOffset());
    }

    private static Time now(ZoneId zone) {
        return new Time(LocalDateTime.now(zone).truncatedTo(ChronoUnit.MICROS), null);
    }

    private static Time parse(String text) {
        try {
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T'),
                    OffsetDateTime::from,
                    LocalDateTime::from);
            return new Time(
                    LocalDateTime.from(parsed), parsed instanceof OffsetDateTime zoned ? zoned.getOffset() : null);
        } catch (DateTimeException _) {
            throw new Fault("parse_iso expects a time such as 2030-01-31T12:00:00");
        }
    }
}
