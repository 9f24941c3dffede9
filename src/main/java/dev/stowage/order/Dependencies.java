package dev.stowage.order;

import dev.stowage.plan.UnitPlan;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Between units: what the source says with {@code dependsOn}. A unit stands for the units it defines too. */
final class Dependencies {
    private final Board board;
    private final Map<UnitId, UnitPlan> units = new HashMap<>();
    private final Map<UnitId, List<UnitPlan>> children = new HashMap<>();
    private final Map<Unit.Dependency, Node> gates = new HashMap<>();
    private final Map<List<Unit.Dependency>, Node> waves = new HashMap<>();

    private Dependencies(Board board) {
        this.board = board;
        for (UnitPlan unit : board.plan.units()) {
            units.put(unit.id(), unit);
            UnitId parent = unit.unit().parent();
            if (parent != null && !unit.operation().removesUnit()) {
                children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(unit);
            }
        }
    }

    static void add(Board board) {
        Dependencies rule = new Dependencies(board);
        board.plan.units().forEach(rule::add);
    }

    private void add(UnitPlan unit) {
        Node start = board.stagesOf(unit).start();
        children.getOrDefault(unit.id(), List.of())
                .forEach(child -> board.graph.require(
                        start, board.stagesOf(child).start(), unit.id().name() + " defines it"));
        if (family(unit).noneMatch(UnitPlan::changesAnything)
                || board.plan.options().crds() == Options.Crds.ONLY) {
            return;
        }
        List<Unit.Dependency> preferred = unit.unit().dependsOn().stream()
                .filter(Unit.Dependency::preference)
                .toList();
        if (!preferred.isEmpty()) {
            board.prefer(
                    waves.computeIfAbsent(preferred, this::wave),
                    start,
                    unit.id().name() + " is in a later wave");
        }
        for (Unit.Dependency dependency : unit.unit().dependsOn()) {
            UnitPlan other = units.get(dependency.unit());
            if (other == null || dependency.preference()) {
                continue;
            }
            String reason = unit.id().name() + " depends on " + other.id().name();
            // A unit that depends on its own definer cannot wait for all that the definer defines.
            boolean related = family(other).anyMatch(member -> member.id().equals(unit.id()));
            board.graph.require(
                    related
                            ? gate(Stream.of(other), dependency)
                            : gates.computeIfAbsent(dependency, _ -> gate(family(other), dependency)),
                    start,
                    reason);
        }
    }

    /** One gate for all, since every unit of the next wave waits for the same ones. */
    private Node wave(List<Unit.Dependency> dependencies) {
        Node wave = board.gate("an earlier wave");
        for (Unit.Dependency dependency : dependencies) {
            UnitPlan other = units.get(dependency.unit());
            if (other != null) {
                board.graph.require(gate(family(other), dependency), wave, "");
            }
        }
        return wave;
    }

    private Node gate(Stream<UnitPlan> members, Unit.Dependency dependency) {
        Node gate = board.gate(dependency.unit().name() + (dependency.ready() ? " to be ready" : " to be applied"));
        members.forEach(member -> {
            board.graph.require(board.stagesOf(member).done(), gate, "");
            if (dependency.ready()) {
                Board.awaitable(member)
                        .forEach(entry -> board.graph.require(board.ready(member, entry.id()), gate, ""));
            }
        });
        return gate;
    }

    private Stream<UnitPlan> family(UnitPlan unit) {
        return Stream.concat(
                Stream.of(unit),
                children.getOrDefault(unit.id(), List.of()).stream().flatMap(this::family));
    }
}
