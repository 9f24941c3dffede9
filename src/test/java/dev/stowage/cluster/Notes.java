package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.testing.TestCluster;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.node.ObjectNode;

/** What a watch reported, in order. */
final class Notes implements Watch.Listener {
    final List<String> heard = new CopyOnWriteArrayList<>();

    @Override
    public void changed(String type, ObjectNode object) {
        heard.add(type + " " + Json.text(object, "metadata", "name"));
    }

    @Override
    public void gap() {
        heard.add("gap");
    }

    void await(String note) {
        TestCluster.await(note, () -> heard.contains(note));
    }
}
