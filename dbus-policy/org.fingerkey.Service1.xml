<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "https://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/fingerkey/Service1">
  <!--
    org.fingerkey.Service1, on the system bus under the same name. The bus starts it on demand.

    One call is one whole operation. The service runs the scan and checks the password itself: no caller can report
    a match or a correct password. A call that needs a touch lasts up to the "timeout" setting (30 s), so raise your
    library's reply time-out. Cancel, or closing the connection, ends it.

    Refusals. A refusal is the error org.fingerkey.Error.REASON, with the reason in CamelCase: "not-enabled" is
    org.fingerkey.Error.NotEnabled. Its message is one sentence for the user, with the next step. The reasons are
    too-large, invalid, not-allowed, disabled-by-admin, account-locked, not-local, enrollment-changed,
    password-changed, expired, revoked, key-lost, not-enabled, locked-out, too-many-attempts, idle, first-login,
    no-reader, not-enrolled, lid-closed, busy, enrollment-unknown, key-unavailable, reader-error, timed-out,
    password-chosen, service-unavailable, wrong-password, account-mismatch and cancelled.

    Options. An unknown option, or one of the wrong type, is refused as invalid. A number may be of any integer type.
    Every method but Cancel, Revoke, Subscribe, Dismiss, GivePassword, WatchActivity and ReportActivity takes
      user (s)       Whose account. The caller's own by default; only root may name another.
    Methods that need a touch also take
      timeout (u)    Seconds for the whole prompt. It can only shorten the setting.
      attempts (u)   Give up after this many misses. It can only lower the setting.
      reader (s)     Use the reader whose name contains this text.
      reason (s)     Why the touch is wanted, for the user to read. At most 255 bytes.

    Results. Times are seconds since 1970. Later versions may add keys; ignore those you do not know.

    Messages. Every text for a person is in English. Beside it the service can send the identities of its sentences,
    as an array of dictionaries (aa{sv}) with one entry for each sentence:
      id (s)             The sentence's stable name, such as "refusal.not-local".
      template (s)       The English sentence, with {name} where an argument goes.
      arguments (a{sv})  The value of each name, as a string.
    The English text is these sentences, with their arguments filled in and a space between them. Use the identities
    only if they give exactly that text. They can be absent, and the English text is always there. For a text under
    the key "message" they stand under "messages". For an error they come in the Progress event "refused".

    Sandboxes. A Flatpak's app id is taken from its sandbox. It can name and list only that app, and cannot call the
    methods for system sign-in, SSH, passkeys, locking, revoking, the audit trail or the desktop.

    Agents. A caller that passes another program's requests on names it with client-pid (u), where a method has that
    option. Both must then be at the machine. The prompt names the client only if the caller is the fingerkey command.

    A credential is described by
      kind (s)       "sign-in", "token" or "key". Only the methods for SSH give "ssh-key".
      app (s)        Not for sign-in. For an SSH key, its name.
      account (s)    If one was given.
      created (x), last-used (x)
      expires (x)    When it ends at the latest. Absent if it has no end date.
      expires-unused (x)   When it ends unless it is used before then. Absent if disuse does not end it.
      lasting (b)    Only deleting it, or Revoke, erases it. Absent for an ordinary one.
      suspended (s), message (s)   The reason why a touch does not open a lasting one for now, and its sentence.
      protection (s) "tpm" or "host-key". Only while it holds a secret.
      allows-password (b)   The account password can be used in place of the touch.
      public-key (s), jwk (s), key-id (s)   For a key: as PEM, as a JWK, and its thumbprint (RFC 7638).
      ssh-key (ay), fingerprint (s)   For an SSH key: as SSH sends it, and as ssh-keygen -l prints it.
      revoked (s), message (s)   The reason and its sentence, once it has been revoked or has expired. An expired
                     one comes back if a wrong date is corrected within an hour.
      messages (aa{sv})   The identities for "message".

    Passkeys. AuthorizePasskey gets a touch or the password, and gives its connection a grant for one operation, for
    15 s. The method of that operation uses the grant up, and is refused as not-allowed without it. The passkey device
    (fingerkey-passkeys.service) names the user with uid (u), and the programs that have it open must be at the machine.
    A passkey is described by
      id (ay), site (s), user-handle (ay), account (s), display-name (s), created (x), last-used (x), protection (s)
      discoverable (b)      It signs in without the site naming it.
      replaced (b)          A newer discoverable one has the same site and user handle, so it signs only if named.
      protection-level (u)  That of credProtect, from 1 to 3.
      point (ay)            Its P-256 public key, uncompressed.
    A response is that, with
      authenticator-data (ay), signature (ay)   As WebAuthn has them. The user is always present and verified.
      was-shown (b)         The prompt has named this account.
  -->
  <interface name="org.fingerkey.Service1">
    <!--
      What is on, what is blocked, and why. It never prompts.
      Options:
        readers (b)  Also ask fprintd about readers, which starts it. True by default.
        check-tpm (b)  Also have the TPM seal a test value, which can take seconds.
      Result:
        user (s)
        sign-in (s)       "off", "on" or "revoked".
        reason (s), message (s)   What a sign-in from this caller would be refused with now. Absent if nothing.
        support (s)       "no-reader", "not-enrolled" or "ready". Only with "readers".
        readers (as)      Their names. Only with "readers".
        misses (u), tries-left (u)
        needs-password (b)  Whether Unlock would lift a pause, a lock-out or an idle credential.
        fingers (aa{sv})  Each has finger (s), enrolled (x) and change (s): "same", "added", "replaced" or "removed",
                          against the fingers that sign-in last trusted. A removed one has no date.
        enrollment (s)    Names exactly those fingers, for Enable. Absent if the print store cannot be read.
        protection (s)    What would hold a secret stored now: "tpm" or "host-key".
        list-keys (b)     Whether a settings window should show keys.
        settings-error (s)  The line of the settings file that turns the finger off, if there is one.
        print-store-error (s)  Why the print store cannot be read, if it cannot.
        frozen (s)        A sentence, if fprintd or polkitd is running but does not answer. Only with "readers".
        tpm-error (s)     Why the TPM cannot be used, if it cannot. Only with "check-tpm", at the machine.
        messages (aa{sv}), settings-error-messages (aa{sv}), print-store-error-messages (aa{sv}),
        frozen-messages (aa{sv}), tpm-error-messages (aa{sv})   The identities for each of the texts above.
    -->
    <method name="GetStatus">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="status" type="a{sv}" direction="out"/>
    </method>

    <!--
      Turns system sign-in on: checks the account password, then needs a touch. It also does what Trust does.
      Options:
        enrollment (s)  From GetStatus. Refuses unless the fingers are still those that the user was shown.
    -->
    <method name="Enable">
      <arg name="password" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Lets the finger open the suspended lasting credentials again: checks the account password, then needs a touch.
      Sign-in stays as it is.
      Options:
        enrollment (s)  As for Enable.
    -->
    <method name="Trust">
      <arg name="password" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Turns system sign-in off, after checking the account password. Apps keep their credentials. -->
    <method name="Disable">
      <arg name="password" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Refuses the user's fingers everywhere until the account password is given. Ends a prompt under way. -->
    <method name="Lock">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Checks the account password, then clears misses, a pause, a lock-out and idleness. It undoes no revocation or
      suspension.
      Options, from a PAM host:
        service (s), remote-host (s), terminal (s)   PAM_SERVICE, PAM_RHOST and PAM_TTY.
    -->
    <method name="Unlock">
      <arg name="password" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Revokes every credential of a user and erases their secrets. Only for root. -->
    <method name="Revoke">
      <arg name="user" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="count" type="u" direction="out"/>
    </method>

    <!-- Needs a counted touch, under the sign-in rules once sign-in has been enabled. Releases nothing. -->
    <method name="Verify">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      System sign-in for a PAM service. Needs a touch; a reply that is not an error means the user may come in.
      A lock screen's call ends any other prompt of the same user, with the reason busy.
      Options:
        remote-host (s), terminal (s)   PAM_RHOST and PAM_TTY.
        peer-uid (u), peer-pid (u)      Whom a root host works for, if a socket started it. Unlock and NoteSignIn
                                        take them too.
        keep-listening (b)  For a lock screen or a greeter; for any other caller it changes nothing. The call has no
                            time-out. Sleep, a closed lid, a pause, a missing or busy reader and a restart of fprintd
                            only interrupt the scan. A match ends the call, and so do a lock-out, any other refusal that
                            waiting cannot mend, and the unlocking of the screen.
    -->
    <method name="SignIn">
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      What SignIn from this caller would be refused with now, as far as that is known without fprintd. It never
      prompts, and adds nothing to the audit trail.
      Options:
        remote-host (s), terminal (s), peer-uid (u), peer-pid (u)   As for SignIn.
      Result:
        enabled (b), at-greeter (b)   As in the Progress event "accepted".
        reason (s), message (s), messages (aa{sv})   Absent if nothing stands in the way.
    -->
    <method name="ExplainSignIn">
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="explanation" type="a{sv}" direction="out"/>
    </method>

    <!--
      Tells the service that a PAM stack was passed without the finger. This lifts nothing by itself.
      Options:
        remote-host (s), terminal (s)   PAM_RHOST and PAM_TTY.
        can-show (b)   The host can show a line of text. Without it no notice is used up.
        before-password (b)  The password has yet to be checked. The call only asks, and nothing is recorded.
      Result:
        enabled (b)         With before-password: the user has valid sign-in.
        wants-password (b)  Unlock would lift something.
        notice (s)          The one-time offer, or the reminder after a revocation.
        notice-messages (aa{sv})  The identities for "notice".
    -->
    <method name="NoteSignIn">
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="advice" type="a{sv}" direction="out"/>
    </method>

    <!-- Revokes sign-in as password-changed, for accounts whose password hash the service cannot see. -->
    <method name="NotePasswordChange">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Ends this connection's calls as cancelled. That does not count as a miss.
      Options:
        password-chosen (b)  End them as password-chosen instead.
    -->
    <method name="Cancel">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Needs a touch, then stores 1 byte to 64 KiB for an app in place of its earlier token. If it is refused, the
      earlier token stays. An app id is 1 to 255 bytes with no control characters; a user has at most 256 credentials.
      Options:
        account (s)   The app's own name for the user. Readable without a touch. At most 255 bytes.
        context (s)   Sealed and released with the token, usually JSON. At most 16 KiB.
        lifetime (u)  Seconds until it expires. It can only shorten the setting; 0 means that it never expires.
        require-hardware (b)  Refuse unless a TPM will hold the key.
        allow-password (b)    Let the account password release it in place of a touch.
        lasting (b)   It never expires, and the account password always releases it. A change of fingers or a forced
                      password reset suspends the finger for it, until Trust. Only another lasting token replaces it,
                      and not while it is suspended.
        client-pid (u)
    -->
    <method name="StoreToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="secret" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      Needs a touch, then gives the token back. The credential also has context (s), if one was stored.
      Options:
        account (s)  Refuse, before any touch, unless the token is this account's.
        refresh (b)  Allow this connection one ReplaceToken within five minutes.
        password (ay)  The account password, in place of the touch, if the token allows it. Not with "refresh".
        client-pid (u)
    -->
    <method name="GetToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="secret" type="ay" direction="out"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      Replaces the token that this connection got with "refresh". It needs no second touch, and keeps the account
      and the expiry.
      Options:
        context (s)  A new context. The old one stays by default.
    -->
    <method name="ReplaceToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="secret" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Erases an app's token. It never prompts, so that logging out works without a finger. -->
    <method name="DeleteToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!--
      Needs a touch, then makes a P-256 key pair for an app, inside the TPM where there is one. It replaces a key of the
      same account; another account's is refused as account-mismatch until it is deleted.
      Options:
        account (s), require-hardware (b), allow-password (b)   As for StoreToken.
        lifetime (u)   0 keeps it however long it goes unused. A key has no other end date.
        challenge (s)  Also sign this, with the action "register". The credential then has signature (s).
    -->
    <method name="CreateKey">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      Needs a touch, then gives an ES256 JWS in compact form. Its header has kid. Its claims are nonce (the challenge,
      1 byte to 4 KiB), aud (the app), sub (the key's account, if it has one), action, iat, and exp five minutes later.
      Options:
        action (s)   "sign-in" by default, "register" or "revoke".
        account (s), password (ay)   As for GetToken.
    -->
    <method name="Sign">
      <arg name="app" type="s" direction="in"/>
      <arg name="challenge" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="signature" type="s" direction="out"/>
    </method>

    <!-- Erases an app's key. It never prompts. -->
    <method name="DeleteKey">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!--
      Needs a touch, then makes a lasting P-256 key for SSH, inside the TPM where there is one. It never replaces one.
      A name has up to 64 ASCII letters, digits and signs out of . _ - @ +, and begins with a letter or a digit.
      Options:
        require-hardware (b)   As for StoreToken.
    -->
    <method name="CreateSSHKey">
      <arg name="name" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      What SignSSH would sign. It never prompts, and adds nothing to the audit trail.
      Options:
        client-pid (u), forwarded (b), host-key (ay), host-name (s)   As for SignSSH.
      Result:
        request (s), request-messages (aa{sv})   Who asks, and what would be signed.
        approved (b)   An approval of the client's job covers it, so SignSSH would not prompt.
    -->
    <method name="ExplainSSH">
      <arg name="name" type="s" direction="in"/>
      <arg name="data" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="explanation" type="a{sv}" direction="out"/>
    </method>

    <!--
      Needs a touch, then gives an ecdsa-sha2-nistp256 signature as SSH sends it. The data, of at most 32 KiB, must be
      a login with this key, an SSHSIG hash, or a certificate that this key issues. Anything else is invalid.

      The touch or the password also approves the client's shell job, for this caller, key and purpose. Its further
      requests need neither, until 15 s have passed without one, and for 10 minutes at most.
      Options:
        password (ay)   The account password, in place of the touch.
        client-pid (u)  Without it there is no approval.
        forwarded (b)   The request comes from another machine. It neither gets nor uses an approval.
        host-key (ay)   The key of the host that a login is for. A host key in the data wins over it.
        host-name (s)   A name for "host-key", to show.
    -->
    <method name="SignSSH">
      <arg name="name" type="s" direction="in"/>
      <arg name="data" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="signature" type="ay" direction="out"/>
    </method>

    <!-- Erases an SSH key. It never prompts. -->
    <method name="DeleteSSHKey">
      <arg name="name" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!-- The user's SSH keys, revoked ones too, by name. It never prompts. -->
    <method name="ListSSHKeys">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credentials" type="aa{sv}" direction="out"/>
    </method>

    <!--
      It never prompts.
      Result:
        enabled (b), count (u)
        suspended (s), message (s), messages (aa{sv})   Why a touch does not open the passkeys for now.
    -->
    <method name="GetPasskeyStatus">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="status" type="a{sv}" direction="out"/>
    </method>

    <!-- Gives the user the passkey device, which exists when this returns. The caller must be at the machine. -->
    <method name="EnablePasskeys">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Takes the device away, and refuses creating and signing in. It erases nothing. -->
    <method name="DisablePasskeys">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- By site, and the newest first. It never prompts. Only the device needs a grant for "list". -->
    <method name="ListPasskeys">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="passkeys" type="aa{sv}" direction="out"/>
    </method>

    <!--
      Which of some ids are passkeys for the site. It never prompts. Those of protection level 3 are found only while
      the connection has a grant for the site, which this does not use up.
      Options:
        ids (aay)   1 to 100 ids.
    -->
    <method name="FindPasskeys">
      <arg name="site" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="found" type="aay" direction="out"/>
    </method>

    <!--
      Needs a touch or the password. The operation is "create", "sign-in", "list", "rename", "delete", or "select",
      which allows nothing. The system prompt must be on the screen, unless "password" is given.
      Options:
        site (s)        For "create" and "sign-in": 1 to 255 ASCII characters without a space.
        ids (aay)       1 to 100 passkeys to delete, one to rename, or those that may sign in.
        all (b)         Delete all passkeys, in place of "ids".
        account (s)     The account to create a passkey for, if it is known, or the new name.
        password (ay)   Only for "delete": the account password, in place of the touch.
        ask-password (s)   Have the system prompt ask for that password, for up to two minutes. The value is the reason
                        with which the touch was refused.
    -->
    <method name="AuthorizePasskey">
      <arg name="operation" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Makes an ES256 passkey, and signs with it as "packed" self-attestation does. The hash is the SHA-256 of the client
      data. A user can have 2,000 passkeys, and 100 for one site.
      Options:
        user-handle (ay)   At most 64 bytes.
        account (s), display-name (s), discoverable (b), protection-level (u)
        hmac-secret (b)    Say in the authenticator data that the passkey has such a secret. Each has one.
        ids (aay)          If one of these is a passkey for the site, the call is refused as account-mismatch.
    -->
    <method name="CreatePasskey">
      <arg name="site" type="s" direction="in"/>
      <arg name="hash" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="response" type="a{sv}" direction="out"/>
    </method>

    <!--
      Signs with one of the passkeys named, or else with each discoverable one for the site, the newest first.
      Options:
        ids (aay)
        salts (ay)      32 or 64 bytes, for hmac-secret. Its output is encrypted as pin-protocol (u), 1 or 2, says, under
                        the AES key output-key (ay).
    -->
    <method name="SignWithPasskeys">
      <arg name="site" type="s" direction="in"/>
      <arg name="hash" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="responses" type="aa{sv}" direction="out"/>
    </method>

    <!--
      Gives the passkey of the grant the account name that was shown.
      Options:
        display-name (s)
    -->
    <method name="RenamePasskey">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Erases the passkeys of the grant. -->
    <method name="DeletePasskeys">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="count" type="u" direction="out"/>
    </method>

    <!--
      What is kept for an app. It never prompts.
      Result:
        last-account (s), declined (b)   As UpdateApp left them. Making a credential clears "declined".
        credentials (aa{sv})             Its token and its key, if it has them.
    -->
    <method name="GetApp">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="state" type="a{sv}" direction="out"/>
    </method>

    <!--
      Remembers small things for an app, for at most 256 apps a user. It never prompts.
      Options:
        last-account (s)  Who last signed in to the app. Empty forgets it.
        declined (b)      The user does not want to be offered the finger.
    -->
    <method name="UpdateApp">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- The user's credentials but SSH keys, revoked ones too, by app and then by kind. It gives no secret. -->
    <method name="ListCredentials">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credentials" type="aa{sv}" direction="out"/>
    </method>

    <!--
      The user's latest audit events, oldest first. Each has time (x), event (s) and program (s), and where they
      apply kind (s), service (s), app (s), reason (s), misses (u) and milliseconds (u). started-by (s),
      credential-kind (s) and request (s) are as in the Prompt event "opened".
      Options:
        limit (u)  How many: 50 by default, 1000 at most.
    -->
    <method name="GetLog">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="events" type="aa{sv}" direction="out"/>
    </method>

    <!--
      Counts over the user's audit events of the last 30 days.
      Result:
        matches (u), misses (u)
        failures (u)           Prompts that ended without a match after a miss or a reader fault.
        fallbacks (u)          Prompts that ended without a match, for any reason.
        finger-sign-ins (u), password-sign-ins (u)   Through PAM, while sign-in was enabled.
        match-milliseconds (t) From request to match, summed over the matches.
    -->
    <method name="GetStatistics">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="statistics" type="a{sv}" direction="out"/>
    </method>

    <!--
      Asks for Changed signals about the caller's account. It lasts until the service exits, which it does when idle:
      watch the name, and subscribe again whenever it gets an owner.
      Options:
        prompts (b)  Also get Prompt signals, as the system prompt of the user's desktop. A prompt that is already
                     open is sent at once.
    -->
    <method name="Subscribe">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Ends the request behind a prompt that this connection was sent, as cancelled. Nothing can approve one.
      Options:
        password-chosen (b)  End it as password-chosen instead.
    -->
    <method name="Dismiss">
      <arg name="id" type="t" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Answers a prompt with "asks-password" that this connection was sent. The service checks the password. After a
      wrong one, the prompt stays open.
    -->
    <method name="GivePassword">
      <arg name="id" type="t" direction="in"/>
      <arg name="password" type="ay" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Says that this connection can tell when the caller uses the keyboard or the mouse. It then gets the signal
      Resting, at once if the reader is resting already. Like Subscribe, it lasts until the service exits.
    -->
    <method name="WatchActivity">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!-- Says that the caller has used the keyboard or the mouse. The caller's resting lock screen then scans again. -->
    <method name="ReportActivity">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      How a call that needs a touch is going. Sent to its caller alone. Anyone can send a signal, so use it only
      for display: the outcome is the method's reply. Ignore events that you do not know.
        "accepted"  The call has arrived. timeout (u): the seconds it may take. enabled (b): the user has, or had,
                    this credential; a PAM host says nothing about the finger to a user who has not.
                    skip-note (b): NoteSignIn would have nothing to do, so a PAM host can save the call.
                    keeps-listening (b): the call has no time-out. at-greeter (b): the caller is a login program.
        "waiting"   The reader is armed; sent again after each miss. message (s), reader (s), tries-left (u),
                    swipe (b), and finger (s) if the reader will accept only that one.
        "retry"     A scan could not be used. It does not count as a miss. message (s).
        "miss"      A wrong finger, already counted, with tries left. message (s), tries-left (u).
        "interrupted"  A call that keeps listening cannot scan for now. reason (s), message (s), messages (aa{sv}).
                    "waiting" follows when it scans again.
        "resting"   A call that keeps listening does not scan for now, and the user need not be told: the reader
                    cools until ReportActivity, the machine sleeps, or a fault is retried at once. "waiting" follows.
        "refused"   Comes just before an error, from any method. messages (aa{sv}): the identities for the error's
                    text. It is not sent while the service is flooded, or when there are too many requests.
      "waiting", "retry" and "miss" also have messages (aa{sv}), the identities for "message". With on-desktop (b)
      set, the system prompt is showing the event, and the caller need not.
    -->
    <signal name="Progress">
      <arg name="event" type="s"/>
      <arg name="details" type="a{sv}"/>
    </signal>

    <!-- There is a new audit event, so the status or the credentials may have changed. Sent to subscribers alone. -->
    <signal name="Changed"/>

    <!--
      The reader has stopped scanning for this user's lock screen, so that it does not overheat. Answer with
      ReportActivity at the next key press or mouse move. Sent only to connections that have called WatchActivity.
    -->
    <signal name="Resting"/>

    <!--
      A prompt of this user's, for the system prompt to show. Check that the sender owns the service's name.
        "opened"  style (s): "dialog", or "notification" where a terminal has the prompt itself.
                  program (s): the caller's executable, or with sandboxed (b) its Flatpak id. The service found this
                  out itself. kind (s), and creates (b) if the credential is being made.
                  app (s), service (s), reason (s): the caller's own words, where it gave them.
                  started-by (s): the executable that has run the fingerkey command, or that leads a client's job.
                  credential-kind (s): "ssh-key" or "passkeys", in place of kind. request (s), request-messages (aa{sv}):
                  who asks, and what for. resumes (b) if the touch is that of Trust. operation (s): that of
                  AuthorizePasskey, and "app" is then the site. asks-password (b): the request waits for GivePassword,
                  and not for a touch; cause (s), message (s) and messages (aa{sv}) say why, unless the user chose it.
        "waiting", "retry", "miss"   As in Progress.
        "closed"  reason (s), message (s) and messages (aa{sv}), unless the finger matched. If the password would
                  lift the refusal, this can follow "opened" at once, and the prompt can offer Unlock.
    -->
    <signal name="Prompt">
      <arg name="id" type="t"/>
      <arg name="event" type="s"/>
      <arg name="details" type="a{sv}"/>
    </signal>
  </interface>
</node>
