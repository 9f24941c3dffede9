package dev.stowage.cluster;

import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Chooses a cluster as kubectl does. Where fabric8 would fall back to some other cluster, this refuses. */
public final class Kubeconfig {
    private static final String FILES_PROPERTY = Config.KUBERNETES_KUBECONFIG_FILE;

    private Kubeconfig() {}

    /**
     * Loads one context.
     *
     * @param file empty for {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's service account
     * @param context empty for the current one
     */
    public static synchronized Config load(String file, String context, Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String variable = environment.getOrDefault("KUBECONFIG", "");
        String files = !file.isEmpty() ? file : !variable.isEmpty() ? variable : home + "/.kube/config";
        boolean present =
                List.of(files.split(File.pathSeparator)).stream().anyMatch(f -> Files.isRegularFile(Path.of(f)));
        boolean inPod = file.isEmpty() && context.isEmpty() && environment.containsKey("KUBERNETES_SERVICE_HOST");
        if (!present && !inPod) {
            throw new StowageException(
                    "there is no kubeconfig at " + files,
                    "Name one with --kubeconfig, or try a throwaway cluster with --sandbox.");
        }
        Config config = parse(files, context);
        if (present) {
            requireContext(config, files, context);
        }
        return config;
    }

    private static Config parse(String files, String context) {
        // fabric8 takes a list of files only through this property, and reads it again to renew a token.
        System.setProperty(FILES_PROPERTY, files);
        try {
            return Config.autoConfigure(context.isEmpty() ? null : context);
        } catch (RuntimeException e) {
            // The parser's message may quote a credential.
            throw new StowageException(
                    "cannot read the kubeconfig " + files + " (" + e.getClass().getSimpleName() + ")",
                    "Check it with: kubectl config view");
        }
    }

    private static void requireContext(Config config, String files, String wanted) {
        List<String> known =
                config.getContexts().stream().map(NamedContext::getName).toList();
        NamedContext chosen = config.getCurrentContext();
        if (chosen == null || (!wanted.isEmpty() && !wanted.equals(chosen.getName()))) {
            throw new StowageException(
                    files + (wanted.isEmpty() ? " has no current context" : " has no context named " + wanted),
                    Suggestions.didYouMean(wanted, known) + "Choose one with --context: " + String.join(", ", known));
        }
        if (config.getFileWithCluster() == null) {
            throw new StowageException(
                    "the context " + chosen.getName() + " names a cluster that " + files + " does not define",
                    "Check it with: kubectl config view");
        }
    }
}
