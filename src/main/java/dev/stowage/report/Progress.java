package dev.stowage.report;

import dev.stowage.apply.Event;
import dev.stowage.apply.Result;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Redactor;
import dev.stowage.order.Graph;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import dev.stowage.report.Line.Tone;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shows a run as it goes: on a terminal a row for each unit, redrawn in place; in a pipe, plain lines. */
public final class Progress implements Consumer<Event>, AutoCloseable {
    private static final int MOST_ROWS = 18;
    private static final long FRAME_MILLIS = 150;

    private final PrintStream out;
    private final Redactor redactor;
    private final boolean live;
    private final boolean colour;
    private final Map<String, UnitProgress> units = new LinkedHashMap<>();
    private int drawn;

    public Progress(PrintStream out, Redactor redactor, boolean live, boolean colour) {
        this.out = out;
        this.redactor = redactor;
        this.live = live;
        this.colour = colour;
    }

    @Override
    public synchronized void accept(Event event) {
        switch (event) {
            case Event.Message(String text) -> say(text);
            case Event.Begun begun -> begin(begun.graph());
            case Event.Started(Node node) -> of(node).forEach(unit -> unit.started(node));
            case Event.Waiting(Node node, String reason) ->
                of(node).forEach(unit -> unit.waiting(node, redactor.redact(reason)));
            case Event.Finished(Node node, Result result) -> of(node).forEach(unit -> finish(unit, node, result));
        }
    }

    /** A message, above the rows. */
    public synchronized void say(String text) {
        erase();
        redactor.redact(text).lines().forEach(line -> out.println(Words.visible(line)));
    }

    private void begin(Graph graph) {
        units.clear();
        for (Node node : graph.nodes()) {
            if (node.step() instanceof Step.OfUnit step) {
                units.computeIfAbsent(step.unit().id().toString(), UnitProgress::new)
                        .add(node);
            }
        }
        Thread.startVirtualThread(() -> {
            try {
                do {
                    Thread.sleep(FRAME_MILLIS);
                } while (frame());
            } catch (InterruptedException _) {
                // Nobody is watching any more.
            }
        });
    }

    private Stream<UnitProgress> of(Node node) {
        return node.step() instanceof Step.OfUnit step
                ? Stream.ofNullable(units.get(step.unit().id().toString()))
                : Stream.empty();
    }

    private void finish(UnitProgress unit, Node node, Result result) {
        unit.finished(node, result);
        if (!live && unit.isOver() && units.size() > 1) {
            out.println(Words.visible(unit.id + ": " + unit.state(this::isRunning)));
        }
        if (units.values().stream().allMatch(UnitProgress::isOver)) {
            close();
        }
    }

    private boolean isRunning(Node node) {
        return of(node).anyMatch(unit -> unit.isRunning(node));
    }

    /** Whether another is to follow. */
    private synchronized boolean frame() {
        if (units.isEmpty()) {
            return false;
        }
        if (live) {
            draw();
        } else {
            units.values()
                    .forEach(unit ->
                            unit.newLongWait().ifPresent(wait -> out.println(Words.visible(unit.id + ": " + wait))));
        }
        return true;
    }

    private void draw() {
        List<UnitProgress> shown = units.values().stream()
                .filter(unit -> units.size() <= MOST_ROWS || !unit.isOver())
                .limit(MOST_ROWS)
                .toList();
        int width = shown.stream().mapToInt(unit -> unit.id.length()).max().orElse(0);
        // Wrapping is off while the rows are written, so that each takes one line of any terminal.
        StringBuilder frame = new StringBuilder(erasure() + "\033[?7l");
        for (UnitProgress unit : shown) {
            Tone tone = unit.hasFailed() ? Tone.REMOVED : unit.isOver() ? Tone.ADDED : Tone.PLAIN;
            // The last letter of a row that is too long lands in the last column, so it is a blank.
            String row = ("%-" + width + "s  %s  %s ")
                    .formatted(unit.id, unit.bar(), unit.state(this::isRunning).replace(Kind.CRD.name(), "CRD"));
            frame.append(new Line(tone, 0, row).print(colour));
        }
        long over = units.values().stream().filter(UnitProgress::isOver).count();
        frame.append(new Line(Tone.FAINT, 0, over + " of " + Words.count(units.size(), "unit")).print(colour));
        out.print(frame + "\033[?7h");
        drawn = shown.size() + 1;
    }

    private String erasure() {
        return drawn == 0 ? "" : "\r\033[" + drawn + "A\033[J";
    }

    private void erase() {
        out.print(erasure());
        drawn = 0;
    }

    @Override
    public synchronized void close() {
        erase();
        units.clear();
    }
}
