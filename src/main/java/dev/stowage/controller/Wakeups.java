package dev.stowage.controller;

import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import java.util.Set;

/** Puts a Project on the framework's queue for a reason that is no change to the Project: drift, a push, a replica. */
final class Wakeups extends AbstractEventSource<Void, ProjectResource> {
    Wakeups() {
        super(Void.class);
    }

    void wake(String project) {
        int slash = project.indexOf('/');
        if (isRunning()) {
            getEventHandler()
                    .handleEvent(new Event(new ResourceID(project.substring(slash + 1), project.substring(0, slash))));
        }
    }

    /** For a Project that the framework has in its cache, but takes no notice of. */
    void introduce(ProjectResource project) {
        getEventHandler()
                .handleEvent(new ResourceEvent(ResourceAction.ADDED, ResourceID.fromResource(project), project));
    }

    @Override
    public Set<Void> getSecondaryResources(ProjectResource project) {
        return Set.of();
    }
}
