package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import io.fabric8.kubernetes.client.Config;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * An API server, as one user. Requests are bounded in number and retried through passing failures; what still fails
 * throws {@link ApiException}. Views made by {@link #as}, {@link #patient} and {@link #fenced} share the connection.
 */
public final class Cluster implements AutoCloseable {
    /** Requests in flight on one connection. */
    public static final int WIDTH = 32;

    private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(60);
    /** A server that has never answered is more likely a wrong address than a restart. */
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(3);

    private record Connection(Config config, Transport transport, Slots slots, AtomicBoolean answered) {}

    private final Connection connection;
    private final String user;
    private final Consumer<String> mayBecome;
    private final Duration patience;
    private final Runnable beforeWrite;
    private final Lazy<String> uid = new Lazy<>(() -> find(Request.get(Resource.NAMESPACES.path("", "kube-system")))
            .map(namespace -> Json.text(namespace, "metadata", "uid"))
            .orElse(""));

    public Cluster(Config config) {
        this(
                new Connection(config, new Transport(config), new Slots(WIDTH), new AtomicBoolean()),
                "",
                _ -> {},
                DEFAULT_PATIENCE,
                () -> {});
    }

    private Cluster(
            Connection connection, String user, Consumer<String> mayBecome, Duration patience, Runnable beforeWrite) {
        this.connection = connection;
        this.user = user;
        this.mayBecome = mayBecome;
        this.patience = patience;
        this.beforeWrite = beforeWrite;
    }

    /** Sets up TLS, which takes a tenth of a second the first time. It connects to nothing. */
    public static void loadAhead() {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(new KeyManager[0], new TrustManager[0], null);
            tls.createSSLEngine();
            KeyPairGenerator.getInstance("X25519").generateKeyPair();
            KeyPairGenerator curve = KeyPairGenerator.getInstance("EC");
            curve.initialize(256);
            curve.generateKeyPair();
        } catch (GeneralSecurityException _) {
            // A connection will report it.
        }
    }

    /** Impersonates a user, such as {@code system:serviceaccount:NAMESPACE:NAME}. Empty changes nothing. */
    public Cluster as(String otherUser) {
        String already = connection.config().getImpersonateUsername();
        if (already != null && !otherUser.isEmpty()) {
            throw new StowageException(
                    "cannot act as " + otherUser + ": the kubeconfig already impersonates " + already,
                    "Use a context whose user has no 'as'.");
        }
        if (!otherUser.isEmpty() && !otherUser.equals(user)) {
            mayBecome.accept(otherUser);
        }
        return otherUser.isEmpty() ? this : new Cluster(connection, otherUser, mayBecome, patience, beforeWrite);
    }

    /** Runs the check, which may throw, before this view or any made from it becomes another user. */
    public Cluster confined(Consumer<String> check) {
        return new Cluster(connection, user, mayBecome.andThen(check), patience, beforeWrite);
    }

    /** Retries passing failures for this long. */
    public Cluster patient(Duration limit) {
        return new Cluster(connection, user, mayBecome, limit, beforeWrite);
    }

    /** Runs the check before each attempt to write. It may block or throw. */
    public Cluster fenced(Runnable check) {
        return new Cluster(connection, user, mayBecome, patience, () -> {
            beforeWrite.run();
            check.run();
        });
    }

    /** Does not queue behind the connection's other requests. */
    public Cluster urgent() {
        Connection own =
                new Connection(connection.config(), connection.transport(), new Slots(1), connection.answered());
        return new Cluster(own, user, mayBecome, patience, beforeWrite);
    }

    /** The impersonated user, or empty. */
    public String user() {
        return user;
    }

    public String server() {
        return connection.transport().server();
    }

    /** The kubeconfig context's name, or empty. */
    public String context() {
        var context = connection.config().getCurrentContext();
        return context == null ? "" : context.getName();
    }

    /** The context's namespace. */
    public String defaultNamespace() {
        String namespace = connection.config().getNamespace();
        return namespace == null || namespace.isEmpty() ? "default" : namespace;
    }

    /** The UID of kube-system, which identifies a cluster whatever its address. */
    public String uid() {
        return uid.get();
    }

    public ObjectNode send(Request request) {
        return send(request, _ -> {});
    }

    /** Tells {@code warnings} of each that the server sends with its answer, such as that an API is deprecated. */
    public ObjectNode send(Request request, Consumer<String> warnings) {
        Transport.Reply reply = succeeded(request, _ -> {});
        reply.warnings().forEach(warnings);
        return parse(reply.body());
    }

    ObjectNode parse(byte[] answer) {
        try {
            return Json.parse(answer);
        } catch (JacksonException _) {
            throw new StowageException(
                    server() + " did not answer as Kubernetes does",
                    "Check the kubeconfig's server, and any proxy or login page before it.");
        }
    }

    public byte[] bytes(Request request) {
        return bytes(request, _ -> {});
    }

    /** Tells {@code onRetry} of each passing failure before the next attempt. */
    public byte[] bytes(Request request, Consumer<ApiException> onRetry) {
        return succeeded(request, onRetry).body();
    }

    private Transport.Reply succeeded(Request request, Consumer<ApiException> onRetry) {
        Backoff backoff = new Backoff(Objects.requireNonNullElse(request.patience(), patience));
        Backoff throttled = new Backoff(patience);
        Backoff firstContact = new Backoff(request.patience() == null ? FIRST_CONTACT : Duration.ZERO);
        while (true) {
            long retryAfter = 0;
            try {
                Transport.Reply reply = exchange(request);
                if (reply.code() < 300) {
                    return reply;
                }
                retryAfter = reply.retryAfterMillis();
                throw reply.failure();
            } catch (ApiException e) {
                // Being told to slow down is no failure, so even a request with no patience waits it out.
                Backoff pauses =
                        e.code() == 429 ? throttled : connection.answered().get() ? backoff : firstContact;
                if (!e.isPassing() || pauses.remaining().isZero()) {
                    throw e;
                }
                onRetry.accept(e);
                pauses.pause(retryAfter);
            }
        }
    }

    private Transport.Reply exchange(Request request) {
        connection.slots().take();
        boolean throttled = false;
        try {
            if (Thread.currentThread().isInterrupted()) {
                throw ApiException.interrupted();
            }
            if (request.writes()) {
                beforeWrite.run();
            }
            Transport.Reply reply = connection.transport().exchange(request, user);
            connection.answered().set(true);
            throttled = reply.code() == 429;
            return reply;
        } finally {
            connection.slots().giveBack(throttled);
        }
    }

    /** Empty on 404. */
    public Optional<ObjectNode> find(Request request) {
        try {
            return Optional.of(send(request));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public Optional<ObjectNode> find(Resource resource, ObjectId id) {
        return find(Request.get(resource.path(id)));
    }

    public List<ObjectNode> list(Request request) {
        List<ObjectNode> items = new ArrayList<>();
        Pages.FEWEST.read(this, request, items::add);
        return items;
    }

    Transport transport() {
        return connection.transport();
    }

    /** Closes the connection, for every view of it. */
    @Override
    public void close() {
        connection.transport().close();
    }
}
