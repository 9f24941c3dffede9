package dev.stowage.programs;

import dev.stowage.manifest.StowageException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, read as kubectl and Helm read them. Java ignores them. */
public final class Proxies {
    private Proxies() {}

    /** The proxy for a URL, with a port. Loopback never has one. */
    public static Optional<URI> choose(URI target, Map<String, String> environment) {
        String name = target.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        String proxy = variable(name, environment);
        String host = String.valueOf(target.getHost()).toLowerCase(Locale.ROOT);
        if (proxy.isEmpty()
                || isLoopback(host)
                || Arrays.stream(variable("NO_PROXY", environment)
                                .toLowerCase(Locale.ROOT)
                                .split("[,\\s]+"))
                        .anyMatch(entry -> exempts(entry, host, portOf(target)))) {
            return Optional.empty();
        }
        return Optional.of(parse(proxy, name));
    }

    /** Java gives a proxy its password for https URLs only if this is called before its first connection. */
    public static void allowPasswords() {
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /** A proxy's URL with its scheme and port, from a setting of this name. */
    public static URI parse(String proxy, String name) {
        try {
            URI uri = URI.create(proxy.contains("://") ? proxy : "http://" + proxy);
            if (uri.getHost() != null) {
                return uri.getPort() > 0
                        ? uri
                        : URI.create(uri.getScheme() + "://" + uri.getRawAuthority() + ":" + portOf(uri));
            }
        } catch (IllegalArgumentException _) {
            // Its message would quote the password.
        }
        throw new StowageException(name + " is not a URL", "Write it as http://HOST:PORT.");
    }

    public static boolean isLoopback(String host) {
        return host.equals("localhost")
                || literal(host).map(InetAddress::isLoopbackAddress).orElse(false);
    }

    private static int portOf(URI uri) {
        return uri.getPort() > 0
                ? uri.getPort()
                : uri.getScheme().equals("https") ? 443 : uri.getScheme().startsWith("socks") ? 1080 : 80;
    }

    private static boolean exempts(String entry, String host, int port) {
        if (entry.matches(".+/\\d{1,3}")) {
            String[] range = entry.split("/", 2);
            return literal(range[0])
                    .flatMap(network ->
                            literal(host).map(address -> contains(network, Integer.parseInt(range[1]), address)))
                    .orElse(false);
        }
        String name = (literal(entry).isPresent() ? entry : entry.replaceFirst(":" + port + "$", ""))
                .replaceFirst("^\\*\\.", ".");
        if (literal(host).isPresent()) {
            return entry.equals("*") || literal(name).equals(literal(host));
        }
        return entry.equals("*")
                || host.equals(name)
                || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
    }

    private static boolean contains(InetAddress network, int bits, InetAddress address) {
        int length = 8 * network.getAddress().length;
        return length == 8 * address.getAddress().length
                && new BigInteger(1, network.getAddress())
                                .xor(new BigInteger(1, address.getAddress()))
                                .bitLength()
                        <= length - bits;
    }

    private static Optional<InetAddress> literal(String host) {
        try {
            return Optional.of(InetAddress.ofLiteral(host));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static String variable(String name, Map<String, String> environment) {
        String upper = environment.getOrDefault(name, "").strip();
        return upper.isEmpty()
                ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "").strip()
                : upper;
    }
}
