package dev.stowage.programs;

import dev.stowage.manifest.StowageException;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/**
 * An outside program, and how to recognise and obtain a suitable version.
 *
 * @param accepted must occur in what the program prints for {@code versionArguments}
 * @param condaPackage a conda-forge package, with a version if one is needed
 * @param release the makers' download for an operating system and architecture, in Go's names
 */
public record Program(
        String name, List<String> versionArguments, Pattern accepted, String condaPackage, Releases release) {

    /** A file, and one that holds its checksum, alone or in the format of {@code sha256sum}. */
    public record Download(String url, String checksums) {}

    public interface Releases {
        Optional<Download> find(String os, String architecture);
    }

    public static final String DEFAULT_KUBERNETES = "1.34.3";

    public static final Program HELM = new Program(
            "helm",
            List.of("version", "--short"),
            Pattern.compile("^v4\\."),
            "kubernetes-helm=4.2.0",
            published((os, arch) -> "https://get.helm.sh/helm-v4.2.0-" + os + "-" + arch + ".tar.gz", ".sha256sum"));

    public static final Program KUSTOMIZE = new Program(
            "kustomize",
            List.of("version"),
            Pattern.compile("v5\\."),
            "kustomize",
            published(
                    (os, arch) -> "https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize%2Fv5.8.1/"
                            + "kustomize_v5.8.1_" + os + "_" + arch + ".tar.gz",
                    "/checksums.txt"));

    public static final Program SOPS = new Program(
            "sops",
            List.of("--version", "--disable-version-check"),
            Pattern.compile("sops 3\\.(9|\\d\\d)\\."),
            "go-sops",
            published(
                    (os, arch) ->
                            "https://github.com/getsops/sops/releases/download/v3.13.1/sops-v3.13.1." + os + "." + arch,
                    "/sops-v3.13.1.checksums.txt"));

    public static final Program ETCD = new Program(
            "etcd",
            List.of("--version"),
            Pattern.compile("etcd Version: 3\\."),
            "etcd",
            linuxOnly(published(
                    (_, arch) -> "https://github.com/etcd-io/etcd/releases/download/v3.6.4/etcd-v3.6.4-linux-" + arch
                            + ".tar.gz",
                    "/SHA256SUMS")));

    /**
     * A program of the Kubernetes control plane.
     *
     * @param typed {@code 1.N} or {@code 1.N.P}, also as a cluster reports it; an installed program of the same minor version will do
     */
    public static Program kubernetes(String name, String typed) {
        if (!typed.matches("v?1\\.\\d{1,3}(\\.\\d{1,3}([-+].*)?)?")) {
            throw new StowageException("'" + typed + "' is not a version of Kubernetes", "Write it as 1.33 or 1.33.2.");
        }
        String version = typed.replaceAll("^v|[-+].*", "");
        String minor = version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
        String exact = version.equals(minor) ? minor + ".0" : version;
        return new Program(
                name,
                List.of("--version"),
                Pattern.compile("v" + Pattern.quote(minor) + "\\."),
                "kubernetes-server=" + (DEFAULT_KUBERNETES.startsWith(minor + ".") ? DEFAULT_KUBERNETES : minor),
                linuxOnly(published(
                        (_, arch) -> "https://dl.k8s.io/release/v" + exact + "/bin/linux/" + arch + "/" + name,
                        ".sha256")));
    }

    /** Releases whose checksums are at a suffix of their URL, or in a file beside them if it starts with a slash. */
    public static Releases published(BinaryOperator<String> url, String checksums) {
        return (os, architecture) -> {
            String file = url.apply(os, architecture);
            String base = checksums.startsWith("/") ? file.substring(0, file.lastIndexOf('/')) : file;
            return Optional.of(new Download(file, base + checksums));
        };
    }

    private static Releases linuxOnly(Releases releases) {
        return (os, architecture) -> os.equals("linux") ? releases.find(os, architecture) : Optional.empty();
    }
}
