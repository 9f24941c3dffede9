package dev.stowage.unit;

import java.util.List;
import java.util.Map;

/**
 * All that one command applies.
 *
 * @param id tells it from other projects in the cluster: its name, prefixed by a namespace if its units take theirs from the command
 * @param home the namespace of its Lease
 * @param cluster the only cluster it may touch, as a context name, a server URL or the UID of kube-system; or empty
 * @param crdOwners which unit's copy of a CRD wins, by CRD name or API group
 */
public record Project(
        String name, String id, String home, String cluster, Map<String, String> crdOwners, List<Unit> units) {}
