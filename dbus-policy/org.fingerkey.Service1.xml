<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "https://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/fingerkey/Service1">
  <!--
    org.fingerkey.Service1:
    @short_description: Fingerprint sign-in, and secrets that a touch releases

    It is on the system bus under the same name. The bus starts it on demand.

    One call is one whole operation. The service runs the scan and checks the password itself: no caller can report
    a match or a correct password. A call that needs a touch lasts up to the "timeout" setting (30 s), so raise your
    library's reply time-out. Cancel, or closing the connection, ends it.

    Versions. The property Version says what the service has. Version 1 is fingerkey 0.1, and version 2 is 0.2.
    What is not marked with a "Since" exists in version 1. A later version only adds. An older service answers a newer
    method with org.freedesktop.DBus.Error.UnknownMethod and a newer option with Invalid, and leaves newer keys out.

    <literallayout>
    Errors. A refusal is the error org.fingerkey.Error.NAME. Its message is for the user, and gives the next step.
    Under a key such as "reason", the same name is in lower case with dashes: NotEnabled is "not-enabled".
    Each method names its errors by these groups. Treat an error that you do not expect as a refusal too.
    Common errors
      Invalid            An argument or an option is malformed, or the user is unknown.
      TooLarge           An argument or an option is over its limit.
      NotAllowed         The caller may not do this for that user or app, or cannot be identified.
      AccountLocked      The account is locked or has expired.
      Busy               There are too many requests, or the reader is in use.
      Cancelled          The caller or the user has ended the call.
      PasswordChosen     The user has chosen to type the password.
      ServiceUnavailable The service is stopping, or cannot use its state or the account database.
    Touch errors
      DisabledByAdmin    The settings turn the finger off, or cannot be read.
      NotLocal           The caller is not in the user's active session at the machine, or the screen is locked.
      LockedOut          The finger is refused until Unlock.
      TooManyAttempts    There were too many misses in a row.
      NoReader           There is no reader.
      NotEnrolled        The user has no finger on it.
      LidClosed          The lid covers it.
      EnrollmentUnknown  The enrolled fingers cannot be checked. Nothing is erased.
      ReaderError        The reader or fprintd has failed.
      TimedOut           No finger came in time.
    Password errors, besides NotLocal, and TooManyAttempts for the pause after wrong ones
      WrongPassword      It is not the account password.
    Credential errors. After the last five, an ordinary credential must be made again.
      NotEnabled         There is no such credential.
      EnrollmentChanged  A finger was added, removed or replaced.
      PasswordChanged    The account password has changed, or must be reset.
      Expired            It was unused for too long, or has reached its end date.
      Revoked            Revoke was called.
      KeyLost            The secret can no longer be unsealed.
    Passkey errors are NotEnabled while passkeys are off, NotLocal, and NotAllowed without a grant that is needed.
    Other errors
      Idle               Sign-in was unused for too long, and needs the password once.
      FirstLogin         This login needs the password, to open a keyring or a home folder.
      KeyUnavailable     The TPM cannot be used now, or is required and missing. Nothing is erased.
      AccountMismatch    The credential belongs to another account of the app.
    </literallayout>

    <literallayout>
    Options. An unknown option, or one of the wrong type, is refused as invalid. A number may be of any integer type.
    Each method lists its options. Most take
      user (s)       Whose account. The caller's own by default; only root may name another.
    Methods that need a touch also take
      timeout (u)    Seconds for the whole prompt. It can only shorten the setting.
      attempts (u)   Give up after this many misses. It can only lower the setting.
      reader (s)     Use the reader whose name contains this text.
      reason (s)     Why the touch is wanted, for the user to read. At most 255 bytes.
    </literallayout>

    Results. Times are seconds since 1970. Later versions may add keys; ignore those you do not know.

    <literallayout>
    Messages. Every text for a person is in English. Since version 2, the identities of its sentences can come with it,
    as an array of dictionaries (aa{sv}) with one entry for each sentence:
      id (s)             The sentence's stable name, such as "refusal.not-local".
      template (s)       The English sentence, with {name} where an argument goes.
      singular (s)       If the sentence depends on the argument "count": its template for one.
      arguments (a{sv})  The value of each name, as a string.
    The English text is these sentences, with their arguments filled in and a space between them. Use the identities
    only if they give exactly that text. They can be absent, and the English text is always there. For a text under
    the key "message" they stand under "messages". For an error they come in the Progress event "refused".
    </literallayout>

    Sandboxes. A Flatpak's app id is taken from its sandbox. It can name and list only that app, and cannot call the
    methods for system sign-in, SSH, passkeys, locking, revoking, the audit trail or the desktop.

    Agents. A caller that passes another program's requests on names it with client-pid (u), where a method has that
    option. Both must then be at the machine. The prompt names the client only if the caller is the fingerkey command.

    <literallayout>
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
    Since version 2: "expires-unused", "lasting", "suspended", "ssh-key", "fingerprint" and "messages".
    </literallayout>

    <literallayout>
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
    </literallayout>
  -->
  <interface name="org.fingerkey.Service1">
    <!--
      GetStatus:
      @options: The keys under "Options".
      @status: The keys under "Result".

      What is on, what is blocked, and why. It never prompts.

      <literallayout>
      Options:
        readers (b)  Also ask fprintd about readers, which starts it. True by default.
        check-tpm (b)  Also have the TPM seal a test value, which can take seconds.
        user (s)   See the interface.
      Result:
        user (s)          The name of the account.
        sign-in (s)       "off", "on" or "revoked".
        reason (s), message (s)   What a sign-in from this caller would be refused with now. Absent if nothing.
        support (s)       "no-reader", "not-enrolled" or "ready". Only with "readers".
        readers (as)      Their names. Only with "readers".
        misses (u), tries-left (u)   The failed scans that count now, and how many more are allowed.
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
      Errors: The common ones. What would refuse a sign-in is in the result.
      Since version 2: "check-tpm", "print-store-error", "frozen", "tpm-error", and every key that ends in "messages".
      </literallayout>
    -->
    <method name="GetStatus">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="status" type="a{sv}" direction="out"/>
    </method>

    <!--
      Enable:
      @password: The account password.
      @options: The keys under "Options".

      Turns system sign-in on: checks the account password, then needs a touch. It also does what Trust does.

      <literallayout>
      Options:
        enrollment (s)  From GetStatus. Refuses unless the fingers are still those that the user was shown.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, password and touch ones. EnrollmentChanged if "enrollment" no longer names the fingers.
      </literallayout>
    -->
    <method name="Enable">
      <arg name="password" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Trust:
      @password: The account password.
      @options: The keys under "Options".

      Lets the finger open the suspended lasting credentials again: checks the account password, then needs a touch.
      Sign-in stays as it is.

      <literallayout>
      Options:
        enrollment (s)  As for Enable.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, password and touch ones. EnrollmentChanged if "enrollment" no longer names the fingers.
      </literallayout>
    -->
    <method name="Trust">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="password" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Disable:
      @password: The account password.
      @options: The keys under "Options".

      Turns system sign-in off, after checking the account password. Apps keep their credentials.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common and password ones.
      </literallayout>
    -->
    <method name="Disable">
      <arg name="password" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Lock:
      @options: The keys under "Options".

      Refuses the user's fingers everywhere until the account password is given. Ends a prompt under way.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="Lock">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Unlock:
      @password: The account password.
      @options: The keys under "Options".

      Checks the account password, then clears misses, a pause, a lock-out and idleness. It undoes no revocation or
      suspension.

      <literallayout>
      Options:
        service (s), remote-host (s), terminal (s)   PAM_SERVICE, PAM_RHOST and PAM_TTY, from a PAM host.
        peer-uid (u), peer-pid (u)   As for SignIn.
        user (s)   See the interface.
      Errors: The common and password ones.
      </literallayout>
    -->
    <method name="Unlock">
      <arg name="password" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Revoke:
      @user: The name of an account.
      @options: None is defined.
      @count: How many there were.

      Revokes every credential of a user and erases their secrets. Only for root.

      <literallayout>
      Errors: The common ones. NotAllowed for anyone but root.
      </literallayout>
    -->
    <method name="Revoke">
      <arg name="user" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="count" type="u" direction="out"/>
    </method>

    <!--
      Verify:
      @options: The keys under "Options".

      Needs a counted touch, under the sign-in rules once sign-in has been enabled. Releases nothing.

      <literallayout>
      Options:
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common and touch ones. Once sign-in has been enabled, also the credential ones and Idle.
      </literallayout>
    -->
    <method name="Verify">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      SignIn:
      @service: The name of the PAM service.
      @options: The keys under "Options".

      System sign-in for a PAM service. Needs a touch; a reply that is not an error means the user may come in.
      A lock screen's call ends any other prompt of the same user, with the reason busy.

      <literallayout>
      Options:
        remote-host (s), terminal (s)   PAM_RHOST and PAM_TTY.
        peer-uid (u), peer-pid (u)      Whom a root host works for, if a socket started it.
        keep-listening (b)  For a lock screen or a greeter; for any other caller it changes nothing. The call has no
                            time-out. Sleep, a closed lid, a pause, a missing or busy reader and a restart of fprintd
                            only interrupt the scan. A match ends the call, and so do a lock-out, any other refusal that
                            waiting cannot mend, and the unlocking of the screen.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, touch and credential ones, Idle and FirstLogin.
      Since version 2: "keep-listening".
      </literallayout>
    -->
    <method name="SignIn">
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      ExplainSignIn:
      @service: The name of the PAM service.
      @options: The keys under "Options".
      @explanation: The keys under "Result".

      What SignIn from this caller would be refused with now, as far as that is known without fprintd. It never
      prompts, and adds nothing to the audit trail.

      <literallayout>
      Options:
        remote-host (s), terminal (s), peer-uid (u), peer-pid (u)   As for SignIn.
        user (s)   See the interface.
      Result:
        enabled (b), at-greeter (b)   As in the Progress event "accepted".
        reason (s), message (s), messages (aa{sv})   Absent if nothing stands in the way.
      Errors: The common ones. What would refuse a sign-in is in the result.
      </literallayout>
    -->
    <method name="ExplainSignIn">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="explanation" type="a{sv}" direction="out"/>
    </method>

    <!--
      NoteSignIn:
      @service: The name of the PAM service.
      @options: The keys under "Options".
      @advice: The keys under "Result".

      Tells the service that a PAM stack was passed without the finger. This lifts nothing by itself.

      <literallayout>
      Options:
        remote-host (s), terminal (s)   PAM_RHOST and PAM_TTY.
        peer-uid (u), peer-pid (u)   As for SignIn.
        can-show (b)   The host can show a line of text. Without it no notice is used up.
        before-password (b)  The password has yet to be checked. The call only asks, and nothing is recorded.
        user (s)   See the interface.
      Result:
        enabled (b)         With before-password: the user has valid sign-in.
        wants-password (b)  Unlock would lift something.
        notice (s)          The one-time offer, or the reminder after a revocation.
        notice-messages (aa{sv})  The identities for "notice".
      Errors: The common ones.
      Since version 2: "before-password", "enabled" and "notice-messages".
      </literallayout>
    -->
    <method name="NoteSignIn">
      <arg name="service" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="advice" type="a{sv}" direction="out"/>
    </method>

    <!--
      NotePasswordChange:
      @options: The keys under "Options".

      Revokes sign-in as password-changed, for accounts whose password hash the service cannot see.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="NotePasswordChange">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Cancel:
      @options: The keys under "Options".

      Ends this connection's calls as cancelled. That does not count as a miss.

      <literallayout>
      Options:
        password-chosen (b)  End them as password-chosen instead.
      Errors: Invalid and TooLarge only.
      </literallayout>
    -->
    <method name="Cancel">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      StoreToken:
      @app: The app's id.
      @secret: The token, which can be any bytes.
      @options: The keys under "Options".
      @credential: A credential, as the interface describes it.

      Needs a touch, then stores 1 byte to 64 KiB for an app in place of its earlier token. If it is refused, the
      earlier token stays. An app id is 1 to 255 bytes with no control characters; a user has at most 256 credentials.

      <literallayout>
      Options:
        account (s)   The app's own name for the user. Readable without a touch. At most 255 bytes.
        context (s)   Sealed and released with the token, usually JSON. At most 16 KiB.
        lifetime (u)  Seconds until it expires. It can only shorten the setting; 0 means that it never expires.
        require-hardware (b)  Refuse unless a TPM will hold the key.
        allow-password (b)    Let the account password release it in place of a touch.
        lasting (b)   It never expires, and the account password always releases it. A change of fingers or a forced
                      password reset suspends the finger for it, until Trust. Only another lasting token replaces it,
                      and not while it is suspended.
        client-pid (u)   See "Agents" in the interface.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common and touch ones, and KeyUnavailable. TooLarge if the user has too many credentials.
      Since version 2: "lasting" and "client-pid".
      </literallayout>
    -->
    <method name="StoreToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="secret" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      GetToken:
      @app: The app's id.
      @options: The keys under "Options".
      @secret: The token, which can be any bytes.
      @credential: A credential, as the interface describes it.

      Needs a touch, then gives the token back. The credential also has context (s), if one was stored.

      <literallayout>
      Options:
        account (s)  Refuse, before any touch, unless the token is this account's.
        refresh (b)  Allow this connection one ReplaceToken within five minutes.
        password (ay)  The account password, in place of the touch, if the token allows it. Not with "refresh".
        client-pid (u)   See "Agents" in the interface.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, touch and credential ones, KeyUnavailable and AccountMismatch. With "password", the password
        ones, and NotAllowed if the credential needs a touch.
      Since version 2: "client-pid".
      </literallayout>
    -->
    <method name="GetToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="secret" type="ay" direction="out">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      ReplaceToken:
      @app: The app's id.
      @secret: The token, which can be any bytes.
      @options: The keys under "Options".

      Replaces the token that this connection got with "refresh". It needs no second touch, and keeps the account
      and the expiry.

      <literallayout>
      Options:
        context (s)  A new context. The old one stays by default.
        user (s)   See the interface.
      Errors: The common and credential ones. NotAllowed without an unused "refresh" of this connection.
      </literallayout>
    -->
    <method name="ReplaceToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="secret" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      DeleteToken:
      @app: The app's id.
      @options: The keys under "Options".
      @existed: Whether there was one.

      Erases an app's token. It never prompts, so that logging out works without a finger.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="DeleteToken">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!--
      CreateKey:
      @app: The app's id.
      @options: The keys under "Options".
      @credential: A credential, as the interface describes it.

      Needs a touch, then makes a P-256 key pair for an app, inside the TPM where there is one. It replaces a key of the
      same account; another account's is refused as account-mismatch until it is deleted.

      <literallayout>
      Options:
        account (s), require-hardware (b), allow-password (b)   As for StoreToken.
        lifetime (u)   0 keeps it however long it goes unused. A key has no other end date.
        challenge (s)  Also sign this, with the action "register". The credential then has signature (s).
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common and touch ones, KeyUnavailable and AccountMismatch. TooLarge if the user has too many
        credentials.
      </literallayout>
    -->
    <method name="CreateKey">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      Sign:
      @app: The app's id.
      @challenge: The text to sign.
      @options: The keys under "Options".
      @signature: The signature.

      Needs a touch, then gives an ES256 JWS in compact form. Its header has kid. Its claims are nonce (the challenge,
      1 byte to 4 KiB), aud (the app), sub (the key's account, if it has one), action, iat, and exp five minutes later.

      <literallayout>
      Options:
        action (s)   "sign-in" by default, "register" or "revoke".
        account (s), password (ay)   As for GetToken.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, touch and credential ones, KeyUnavailable and AccountMismatch. With "password", the password
        ones, and NotAllowed if the credential needs a touch.
      </literallayout>
    -->
    <method name="Sign">
      <arg name="app" type="s" direction="in"/>
      <arg name="challenge" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="signature" type="s" direction="out"/>
    </method>

    <!--
      DeleteKey:
      @app: The app's id.
      @options: The keys under "Options".
      @existed: Whether there was one.

      Erases an app's key. It never prompts.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="DeleteKey">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!--
      CreateSSHKey:
      @name: The name of the SSH key.
      @options: The keys under "Options".
      @credential: A credential, as the interface describes it.

      Needs a touch, then makes a lasting P-256 key for SSH, inside the TPM where there is one. It never replaces one.
      A name has up to 64 ASCII letters, digits and signs out of . _ - @ +, and begins with a letter or a digit.

      <literallayout>
      Options:
        require-hardware (b)   As for StoreToken.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common and touch ones, and KeyUnavailable. TooLarge if the user has too many credentials.
      </literallayout>
    -->
    <method name="CreateSSHKey">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="name" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credential" type="a{sv}" direction="out"/>
    </method>

    <!--
      ExplainSSH:
      @name: The name of the SSH key.
      @data: What to sign.
      @options: The keys under "Options".
      @explanation: The keys under "Result".

      What SignSSH would sign. It never prompts, and adds nothing to the audit trail.

      <literallayout>
      Options:
        client-pid (u), forwarded (b), host-key (ay), host-name (s)   As for SignSSH.
        user (s)   See the interface.
      Result:
        request (s), request-messages (aa{sv})   Who asks, and what would be signed.
        approved (b)   An approval of the client's job covers it, so SignSSH would not prompt.
      Errors: The common and credential ones. Invalid for data that SignSSH would not sign.
      </literallayout>
    -->
    <method name="ExplainSSH">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="name" type="s" direction="in"/>
      <arg name="data" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="explanation" type="a{sv}" direction="out"/>
    </method>

    <!--
      SignSSH:
      @name: The name of the SSH key.
      @data: What to sign.
      @options: The keys under "Options".
      @signature: The signature.

      Needs a touch, then gives an ecdsa-sha2-nistp256 signature as SSH sends it. The data, of at most 32 KiB, must be
      a login with this key, an SSHSIG hash, or a certificate that this key issues. Anything else is invalid.

      The touch or the password also approves the client's shell job, for this caller, key and purpose. Its further
      requests need neither, until 15 s have passed without one, and for 10 minutes at most.

      <literallayout>
      Options:
        password (ay)   The account password, in place of the touch.
        client-pid (u)  Without it there is no approval.
        forwarded (b)   The request comes from another machine. It neither gets nor uses an approval.
        host-key (ay)   The key of the host that a login is for. A host key in the data wins over it.
        host-name (s)   A name for "host-key", to show.
        user (s), timeout (u), attempts (u), reader (s), reason (s)   See the interface.
      Errors: The common, touch and credential ones, and KeyUnavailable. With "password", the password ones.
      </literallayout>
    -->
    <method name="SignSSH">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="name" type="s" direction="in"/>
      <arg name="data" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="signature" type="ay" direction="out">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
    </method>

    <!--
      DeleteSSHKey:
      @name: The name of the SSH key.
      @options: The keys under "Options".
      @existed: Whether there was one.

      Erases an SSH key. It never prompts.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="DeleteSSHKey">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="name" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="existed" type="b" direction="out"/>
    </method>

    <!--
      ListSSHKeys:
      @options: The keys under "Options".
      @credentials: Credentials, as the interface describes them.

      The user's SSH keys, revoked ones too, by name. It never prompts.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="ListSSHKeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credentials" type="aa{sv}" direction="out"/>
    </method>

    <!--
      GetPasskeyStatus:
      @options: The keys under "Options".
      @status: The keys under "Result".

      Whether passkeys are on, and how many there are. It never prompts.

      <literallayout>
      Options:
        user (s), uid (u)   See the interface.
      Result:
        enabled (b), count (u)   Whether the user has the device, and how many passkeys.
        suspended (s), message (s), messages (aa{sv})   Why a touch does not open the passkeys for now.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="GetPasskeyStatus">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="status" type="a{sv}" direction="out"/>
    </method>

    <!--
      EnablePasskeys:
      @options: The keys under "Options".

      Gives the user the passkey device, which exists when this returns. The caller must be at the machine.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones, and NotLocal. ServiceUnavailable if the device is not installed or does not start.
      </literallayout>
    -->
    <method name="EnablePasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      DisablePasskeys:
      @options: The keys under "Options".

      Takes the device away, and refuses creating and signing in. It erases nothing.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="DisablePasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      ListPasskeys:
      @options: The keys under "Options".
      @passkeys: Passkeys, as the interface describes them.

      By site, and the newest first. It never prompts. Only the device needs a grant for "list".

      <literallayout>
      Options:
        user (s), uid (u)   See the interface.
      Errors: The common and passkey ones.
      </literallayout>
    -->
    <method name="ListPasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="passkeys" type="aa{sv}" direction="out"/>
    </method>

    <!--
      FindPasskeys:
      @site: The site, which WebAuthn calls the relying party's id.
      @options: The keys under "Options".
      @found: The ids that were found.

      Which of some ids are passkeys for the site. It never prompts. Those of protection level 3 are found only while
      the connection has a grant for the site, which this does not use up.

      <literallayout>
      Options:
        ids (aay)   1 to 100 ids.
        user (s), uid (u)   See the interface.
      Errors: The common and passkey ones.
      </literallayout>
    -->
    <method name="FindPasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="site" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="found" type="aay" direction="out">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
    </method>

    <!--
      AuthorizePasskey:
      @operation: What the grant is for.
      @options: The keys under "Options".

      Needs a touch or the password. The operation is "create", "sign-in", "list", "rename", "delete", or "select",
      which allows nothing. The system prompt must be on the screen, unless "password" is given.

      <literallayout>
      Options:
        site (s)        For "create" and "sign-in": 1 to 255 ASCII characters without a space.
        ids (aay)       1 to 100 passkeys to delete, one to rename, or those that may sign in.
        all (b)         Delete all passkeys, in place of "ids".
        account (s)     The account to create a passkey for, if it is known, or the new name.
        password (ay)   Only for "delete": the account password, in place of the touch.
        ask-password (s)   Have the system prompt ask for that password, for up to two minutes. The value is the reason
                        with which the touch was refused.
        user (s), timeout (u), attempts (u), reader (s), reason (s), uid (u)   See the interface.
      Errors: The common, touch, password, credential and passkey ones. TooLarge if there is no room for another
        passkey. NotAllowed without the system prompt.
      </literallayout>
    -->
    <method name="AuthorizePasskey">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="operation" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      CreatePasskey:
      @site: The site, which WebAuthn calls the relying party's id.
      @hash: The SHA-256 of the client data.
      @options: The keys under "Options".
      @response: A response, as the interface describes it.

      Makes an ES256 passkey, and signs with it as "packed" self-attestation does. The hash is the SHA-256 of the client
      data. A user can have 2,000 passkeys, and 100 for one site.

      <literallayout>
      Options:
        user-handle (ay)   At most 64 bytes.
        account (s), display-name (s), discoverable (b), protection-level (u)   As the interface describes a passkey.
        hmac-secret (b)    Say in the authenticator data that the passkey has such a secret. Each has one.
        ids (aay)          If one of these is a passkey for the site, the call is refused as account-mismatch.
        user (s), uid (u)   See the interface.
      Errors: The common, credential and passkey ones, KeyUnavailable and AccountMismatch. TooLarge if there is no
        room.
      </literallayout>
    -->
    <method name="CreatePasskey">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="site" type="s" direction="in"/>
      <arg name="hash" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="response" type="a{sv}" direction="out"/>
    </method>

    <!--
      SignWithPasskeys:
      @site: The site, which WebAuthn calls the relying party's id.
      @hash: The SHA-256 of the client data.
      @options: The keys under "Options".
      @responses: Responses, as the interface describes them.

      Signs with one of the passkeys named, or else with each discoverable one for the site, the newest first.

      <literallayout>
      Options:
        ids (aay)       The passkeys that may sign.
        salts (ay)      32 or 64 bytes, for hmac-secret. Its output is encrypted as pin-protocol (u), 1 or 2, says,
                        under the AES key output-key (ay).
        user (s), uid (u)   See the interface.
      Errors: The common, credential and passkey ones, and KeyUnavailable. NotEnabled if no passkey fits.
      </literallayout>
    -->
    <method name="SignWithPasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="site" type="s" direction="in"/>
      <arg name="hash" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="responses" type="aa{sv}" direction="out"/>
    </method>

    <!--
      RenamePasskey:
      @options: The keys under "Options".

      Gives the passkey of the grant the account name that was shown.

      <literallayout>
      Options:
        display-name (s)   Its new display name.
        user (s), uid (u)   See the interface.
      Errors: The common and passkey ones.
      </literallayout>
    -->
    <method name="RenamePasskey">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      DeletePasskeys:
      @options: The keys under "Options".
      @count: How many there were.

      Erases the passkeys of the grant.

      <literallayout>
      Options:
        user (s), uid (u)   See the interface.
      Errors: The common and passkey ones.
      </literallayout>
    -->
    <method name="DeletePasskeys">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="count" type="u" direction="out"/>
    </method>

    <!--
      GetApp:
      @app: The app's id.
      @options: The keys under "Options".
      @state: The keys under "Result".

      What is kept for an app. It never prompts.

      <literallayout>
      Options:
        user (s)   See the interface.
      Result:
        last-account (s), declined (b)   As UpdateApp left them. Making a credential clears "declined".
        credentials (aa{sv})             Its token and its key, if it has them.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="GetApp">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="state" type="a{sv}" direction="out"/>
    </method>

    <!--
      UpdateApp:
      @app: The app's id.
      @options: The keys under "Options".

      Remembers small things for an app, for at most 256 apps a user. It never prompts.

      <literallayout>
      Options:
        last-account (s)  Who last signed in to the app. Empty forgets it.
        declined (b)      The user does not want to be offered the finger.
        user (s)   See the interface.
      Errors: The common ones. TooLarge for a 257th app.
      </literallayout>
    -->
    <method name="UpdateApp">
      <arg name="app" type="s" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      ListCredentials:
      @options: The keys under "Options".
      @credentials: Credentials, as the interface describes them.

      The user's credentials but SSH keys, revoked ones too, by app and then by kind. It gives no secret.

      <literallayout>
      Options:
        user (s)   See the interface.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="ListCredentials">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="credentials" type="aa{sv}" direction="out"/>
    </method>

    <!--
      GetLog:
      @options: The keys under "Options".
      @events: The audit events.

      The user's latest audit events, oldest first. Each has time (x), event (s) and program (s), and where they
      apply kind (s), service (s), app (s), reason (s), misses (u) and milliseconds (u). started-by (s),
      credential-kind (s) and request (s) are as in the Prompt event "opened".

      <literallayout>
      Options:
        limit (u)  How many: 50 by default, 1000 at most.
        user (s)   See the interface.
      Errors: The common ones. ServiceUnavailable if the journal cannot be read.
      Since version 2: "started-by", "credential-kind" and "request".
      </literallayout>
    -->
    <method name="GetLog">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="events" type="aa{sv}" direction="out"/>
    </method>

    <!--
      GetStatistics:
      @options: The keys under "Options".
      @statistics: The keys under "Result".

      Counts over the user's audit events of the last 30 days.

      <literallayout>
      Options:
        user (s)   See the interface.
      Result:
        matches (u), misses (u)
        failures (u)           Prompts that ended without a match after a miss or a reader fault.
        fallbacks (u)          Prompts that ended without a match, for any reason.
        finger-sign-ins (u), password-sign-ins (u)   Through PAM, while sign-in was enabled.
        match-milliseconds (t) From request to match, summed over the matches.
      Errors: The common ones. ServiceUnavailable if the journal cannot be read.
      </literallayout>
    -->
    <method name="GetStatistics">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="statistics" type="a{sv}" direction="out"/>
    </method>

    <!--
      Subscribe:
      @options: The keys under "Options".

      Asks for Changed signals about the caller's account. It lasts until the service exits, which it does when idle:
      watch the name, and subscribe again whenever it gets an owner.

      <literallayout>
      Options:
        prompts (b)  Also get Prompt signals, as the system prompt of the user's desktop. A prompt that is already
                     open is sent at once.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="Subscribe">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Dismiss:
      @id: The id of the prompt.
      @options: The keys under "Options".

      Ends the request behind a prompt that this connection was sent, as cancelled. Nothing can approve one.

      <literallayout>
      Options:
        password-chosen (b)  End it as password-chosen instead.
      Errors: The common ones.
      </literallayout>
    -->
    <method name="Dismiss">
      <arg name="id" type="t" direction="in"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      GivePassword:
      @id: The id of the prompt.
      @password: The account password.
      @options: None is defined.

      Answers a prompt with "asks-password" that this connection was sent. The service checks the password. After a
      wrong one, the prompt stays open.

      <literallayout>
      Errors: The common and password ones. Cancelled if the prompt is no longer open.
      </literallayout>
    -->
    <method name="GivePassword">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="id" type="t" direction="in"/>
      <arg name="password" type="ay" direction="in">
        <annotation name="org.gtk.GDBus.C.ForceGVariant" value="true"/>
      </arg>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      WatchActivity:
      @options: None is defined.

      Says that this connection can tell when the caller uses the keyboard or the mouse. It then gets the signal
      Resting, at once if the reader is resting already. Like Subscribe, it lasts until the service exits.

      <literallayout>
      Errors: The common ones.
      </literallayout>
    -->
    <method name="WatchActivity">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      ReportActivity:
      @options: None is defined.

      Says that the caller has used the keyboard or the mouse. The caller's resting lock screen then scans again.

      <literallayout>
      Errors: The common ones.
      </literallayout>
    -->
    <method name="ReportActivity">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <arg name="options" type="a{sv}" direction="in"/>
    </method>

    <!--
      Progress:
      @event: One of the events below.
      @details: The keys of that event.

      How a call that needs a touch is going. Sent to its caller alone. Anyone can send a signal, so use it only
      for display: the outcome is the method's reply. Ignore events that you do not know.

      <literallayout>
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
      Since version 2: The events "interrupted", "resting" and "refused", and the keys "keeps-listening", "at-greeter"
        and "messages".
      </literallayout>
    -->
    <signal name="Progress">
      <arg name="event" type="s"/>
      <arg name="details" type="a{sv}"/>
    </signal>

    <!--
      Changed:

      There is a new audit event, so the status or the credentials may have changed. Sent to subscribers alone.
    -->
    <signal name="Changed"/>

    <!--
      Resting:

      The reader has stopped scanning for this user's lock screen, so that it does not overheat. Answer with
      ReportActivity at the next key press or mouse move. Sent only to connections that have called WatchActivity.
    -->
    <signal name="Resting">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
    </signal>

    <!--
      Prompt:
      @id: The id of the prompt.
      @event: One of the events below.
      @details: The keys of that event.

      A prompt of this user's, for the system prompt to show. Check that the sender owns the service's name.

      <literallayout>
        "opened"  style (s): "dialog", or "notification" where a terminal has the prompt itself.
                  program (s): the caller's executable, or with sandboxed (b) its Flatpak id. The service found this
                  out itself. kind (s), and creates (b) if the credential is being made.
                  app (s), service (s), reason (s): the caller's own words, where it gave them.
                  started-by (s): the executable that has run the fingerkey command, or that leads a client's job.
                  credential-kind (s): "ssh-key" or "passkeys", in place of kind.
                  request (s), request-messages (aa{sv}): who asks, and what for.
                  resumes (b) if the touch is that of Trust. operation (s): that of
                  AuthorizePasskey, and "app" is then the site. asks-password (b): the request waits for GivePassword,
                  and not for a touch; cause (s), message (s) and messages (aa{sv}) say why, unless the user chose it.
        "waiting", "retry", "miss"   As in Progress.
        "closed"  reason (s), message (s) and messages (aa{sv}), unless the finger matched. If the password would
                  lift the refusal, this can follow "opened" at once, and the prompt can offer Unlock.
      Since version 2: "started-by", "credential-kind", "request", "request-messages", "resumes", "operation",
        "asks-password", "cause" and "messages".
      </literallayout>
    -->
    <signal name="Prompt">
      <arg name="id" type="t"/>
      <arg name="event" type="s"/>
      <arg name="details" type="a{sv}"/>
    </signal>

    <!--
      Version:

      The version of this interface, which is 2. It rises with each release that adds to the interface. Version 1 has
      no such property: its Get fails with org.freedesktop.DBus.Error.UnknownProperty, and its GetAll is empty.
    -->
    <property name="Version" type="u" access="read">
      <annotation name="org.gtk.GDBus.Since" value="2"/>
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
  </interface>
</node>
