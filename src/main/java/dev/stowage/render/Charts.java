package dev.stowage.render;

import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import java.nio.file.Path;
import java.util.List;

/** Tells later stages which charts a unit is made of. */
public final class Charts {
    private Charts() {}

    public static List<Content.Chart> of(Unit unit) {
        return Contents.charts(Contents.resolve(unit.content()));
    }

    public static List<Path> foldersOf(Unit unit) {
        return of(unit).stream().map(chart -> chart.files().folder()).toList();
    }
}
