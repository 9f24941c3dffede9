package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A request that failed. Every reading of the server's errors is here. */
public final class ApiException extends StowageException {
    private static final Pattern IMMUTABLE = Pattern.compile(
            "(?i)immutable|may not change once set|updates to \\S+ (spec )?(for fields other than .* )?are forbidden"
                    + "|cannot change roleRef|pod updates may not change|may not be changed in an update|cannot be changed");
    private static final Pattern MALFORMED = Pattern.compile(
            "failed to create typed patch object|failed to convert new object|error decoding|cannot unmarshal"
                    + "|illegal base64|quantities must match|unrecognized type");
    private static final Pattern ADMISSION = Pattern.compile("admission webhook|ValidatingAdmissionPolicy");

    private static final Pattern POLICY = Pattern.compile("ValidatingAdmissionPolicy '([^']+)' with binding '([^']+)'");

    private final int code;
    private final transient JsonNode status;

    /** @param code 0 if the server did not answer */
    ApiException(int code, String message, JsonNode status) {
        super(message, remedy(code));
        this.code = code;
        this.status = status;
    }

    private static String remedy(int code) {
        return switch (code) {
            case 0 -> "Check that the cluster is running and that the kubeconfig points at it.";
            case 401 -> "Log in again: the cluster does not accept these credentials.";
            default -> "";
        };
    }

    public int code() {
        return code;
    }

    /** The server's Status object; empty if it sent none. */
    public JsonNode status() {
        return status;
    }

    /** The server's own words. */
    public String reason() {
        return toFinding().message();
    }

    /** One line for each field that the server rejected, or else its message. */
    public List<String> causes() {
        List<String> causes = Json.items(status, "details", "causes").stream()
                .map(cause -> (Json.text(cause, "field") + ": " + Json.text(cause, "message"))
                        .replaceFirst("^(<nil>)?: ", ""))
                .toList();
        return causes.isEmpty() ? List.of(reason()) : causes;
    }

    public boolean isNotFound() {
        return code == 404;
    }

    public boolean isForbidden() {
        return code == 403;
    }

    /** Already exists, or was changed since it was read. */
    public boolean isConflict() {
        return code == 409;
    }

    /** A continue token or resource version that is too old. */
    public boolean isExpired() {
        return code == 410;
    }

    /** The object does not fit its schema. The server reports some of these as a 500. */
    public boolean isInvalid() {
        return !isDenial()
                && (code == 400
                        || code == 422
                        || (code == 500 && MALFORMED.matcher(reason()).find()));
    }

    public boolean isImmutable() {
        return isInvalid() && IMMUTABLE.matcher(reason()).find();
    }

    /** A webhook or an admission policy said no. */
    public boolean isDenial() {
        return code < 500 && ADMISSION.matcher(reason()).find();
    }

    /** The admission policy that said no, and its binding; empty if it was anything else. */
    public List<ObjectId> deniers() {
        Matcher named = POLICY.matcher(reason());
        String group = "admissionregistration.k8s.io";
        return !named.find()
                ? List.of()
                : List.of(
                        new ObjectId(new Kind(group, "ValidatingAdmissionPolicy"), "", named.group(1)),
                        new ObjectId(new Kind(group, "ValidatingAdmissionPolicyBinding"), "", named.group(2)));
    }

    /** An admission or conversion webhook that could not be asked. */
    public boolean isWebhookDown() {
        return code >= 500 && (reason().contains("failed calling webhook") || reason().contains("conversion webhook"));
    }

    /** Names something that a controller is about to create: a namespace, or a namespace's default account. */
    public boolean isPremature() {
        return (code == 404 && reason().startsWith("namespaces \""))
                || (code == 403 && reason().contains("error looking up service account"));
    }

    /** Older servers cannot apply a field that the version which its manager last applied does not have. */
    public boolean isHeldByOldVersion() {
        return code == 500
                && reason().contains("failed to convert merged object to last applied version")
                && !isWebhookDown();
    }

    /** Worth trying again unchanged. */
    public boolean isPassing() {
        return code == 0
                || code == 429
                || (code >= 500
                        && code != 501
                        && !isInvalid()
                        && !isHeldByOldVersion()
                        && !reason().contains("too large"));
    }

    @Override
    protected String rule() {
        return "cluster";
    }
}
