/** Jinja2 as Kluctl runs it. jinjava parses a template's blocks; their meaning is given here, since jinjava's expressions follow Java's rules where Jinja2's follow Python's. */
@NullMarked
package dev.stowage.read.kluctl.jinja;

import org.jspecify.annotations.NullMarked;
