# Made from the command table by `make generate`. Do not edit.

# Whether the words so far, without the options, match one of the patterns. After -- nothing does.
function __fingerkey_typed
    set -l typed ''
    set -l words (commandline -opc)[2..]
    while set -q words[1]
        switch $words[1]
            case --
                return 1
            case --user --reader --timeout --attempts --reason --limit --account --context --expires --action
                set -e words[1]
            case '-*'
            case '*'
                set typed "$typed$words[1] "
        end
        set -e words[1]
    end
    for pattern in $argv
        string match -q -- $pattern $typed; and return
    end
    return 1
end

function __fingerkey_program
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[1..$dashes]
    complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
end

# Prints the user's own names. fish quotes them, except for a tilde at the start, which it would then expand.
function __fingerkey_names
    command fingerkey __names (commandline -opc)[2..] 2>/dev/null | string match -v -- '~*'
end

complete -c fingerkey -f -a '(__fingerkey_program)'
complete -c fingerkey -n "__fingerkey_typed ''" -a status -d 'Show what is on, what is blocked, and the next step'
complete -c fingerkey -n "__fingerkey_typed ''" -a readers -d 'List the fingerprint readers'
complete -c fingerkey -n "__fingerkey_typed ''" -a enroll -d 'Add a finger'
complete -c fingerkey -n "__fingerkey_typed ''" -a list -d 'List the enrolled fingers'
complete -c fingerkey -n "__fingerkey_typed ''" -a delete -d 'Delete fingers, or every one with --all'
complete -c fingerkey -n "__fingerkey_typed ''" -a verify -d 'Try a touch'
complete -c fingerkey -n "__fingerkey_typed ''" -a enable -d 'Turn fingerprint sign-in on'
complete -c fingerkey -n "__fingerkey_typed ''" -a disable -d 'Turn fingerprint sign-in off'
complete -c fingerkey -n "__fingerkey_typed ''" -a trust -d 'Review the fingers, and resume what was suspended'
complete -c fingerkey -n "__fingerkey_typed ''" -a lock -d 'Refuse the finger until the password is given'
complete -c fingerkey -n "__fingerkey_typed ''" -a unlock -d 'Lift a pause or a lock-out with the password'
complete -c fingerkey -n "__fingerkey_typed ''" -a lock-screen -d 'Run a screen locker, and unlock it on a touch'
complete -c fingerkey -n "__fingerkey_typed ''" -a token -d 'Tokens for apps and scripts'
complete -c fingerkey -n "__fingerkey_typed ''" -a run -d 'Run a command with a stored .env file, after a touch'
complete -c fingerkey -n "__fingerkey_typed ''" -a key -d 'Key pairs'
complete -c fingerkey -n "__fingerkey_typed ''" -a ssh -d 'SSH and git'
complete -c fingerkey -n "__fingerkey_typed ''" -a passkey -d 'Passkeys for websites'
complete -c fingerkey -n "__fingerkey_typed ''" -a log -d 'Show the latest attempts and changes'
complete -c fingerkey -n "__fingerkey_typed ''" -a stats -d 'Show how well the finger worked in the last 30 days'
complete -c fingerkey -n "__fingerkey_typed ''" -a doctor -d 'Find out why the finger does not work'
complete -c fingerkey -n "__fingerkey_typed ''" -a setup -d 'Set up the finger for sudo, login and lock screen'
complete -c fingerkey -n "__fingerkey_typed ''" -a revoke -d 'Erase a user'\''s sign-in, tokens, keys and passkeys (root)'
complete -c fingerkey -n "__fingerkey_typed 'token '" -a store -d 'Store the secret on standard input, after a touch'
complete -c fingerkey -n "__fingerkey_typed 'token '" -a get -d 'Write the secret to standard output, after a touch'
complete -c fingerkey -n "__fingerkey_typed 'token '" -a refresh -d 'Replace the secret with what COMMAND makes of it'
complete -c fingerkey -n "__fingerkey_typed 'token '" -a delete -d 'Erase a token, without a touch'
complete -c fingerkey -n "__fingerkey_typed 'token '" -a list -d 'List the tokens, without their secrets'
complete -c fingerkey -n "__fingerkey_typed 'key '" -a create -d 'Make a key pair, after a touch'
complete -c fingerkey -n "__fingerkey_typed 'key '" -a public -d 'Show the public key as PEM, or as a JWK with --json'
complete -c fingerkey -n "__fingerkey_typed 'key '" -a sign -d 'Sign the challenge on standard input, after a touch'
complete -c fingerkey -n "__fingerkey_typed 'key '" -a delete -d 'Erase a key, without a touch'
complete -c fingerkey -n "__fingerkey_typed 'key '" -a list -d 'List the keys'
complete -c fingerkey -n "__fingerkey_typed 'ssh '" -a create -d 'Make an SSH key that signs only after a touch'
complete -c fingerkey -n "__fingerkey_typed 'ssh '" -a public -d 'Print a key'\''s line for authorized_keys'
complete -c fingerkey -n "__fingerkey_typed 'ssh '" -a list -d 'List the SSH keys'
complete -c fingerkey -n "__fingerkey_typed 'ssh '" -a delete -d 'Erase an SSH key, without a touch'
complete -c fingerkey -n "__fingerkey_typed 'ssh '" -a setup -d 'Point ssh, and git'\''s signing, at the agent'
complete -c fingerkey -n "__fingerkey_typed 'passkey '" -a enable -d 'Let browsers use this laptop for passkeys'
complete -c fingerkey -n "__fingerkey_typed 'passkey '" -a disable -d 'Hide the passkeys from browsers, and erase nothing'
complete -c fingerkey -n "__fingerkey_typed 'passkey '" -a list -d 'List the passkeys'
complete -c fingerkey -n "__fingerkey_typed 'passkey '" -a delete -d 'Erase passkeys, after a touch'
complete -c fingerkey -n "__fingerkey_typed 'enroll *'" -a 'left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little'
complete -c fingerkey -n "__fingerkey_typed 'delete *'" -a 'left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little'
complete -c fingerkey -n "__fingerkey_typed 'token store *' 'token get *' 'token refresh *' 'token delete *' 'run *' 'key create *' 'key public *' 'key sign *' 'key delete *' 'ssh public *' 'ssh delete *' 'passkey delete *'" -a '(__fingerkey_names)'
complete -c fingerkey -n "__fingerkey_typed '*'" -l json -d 'Print one JSON object a line, for refusals too'
complete -c fingerkey -n "__fingerkey_typed '*'" -s y -l yes -d 'Answer yes to confirmations'
complete -c fingerkey -n "__fingerkey_typed '*'" -s h -l help -d 'Show help'
complete -c fingerkey -n "__fingerkey_typed '*'" -l version -d 'Show the version'
complete -c fingerkey -n "__fingerkey_typed '' 'status *' 'enroll *' 'list *' 'delete *' 'verify *' 'enable *' 'disable *' 'trust *' 'lock *' 'unlock *' 'token store *' 'token get *' 'token refresh *' 'token delete *' 'token list *' 'run *' 'key create *' 'key public *' 'key sign *' 'key delete *' 'key list *' 'ssh create *' 'ssh public *' 'ssh list *' 'ssh delete *' 'passkey enable *' 'passkey disable *' 'passkey list *' 'passkey delete *' 'log *' 'stats *' 'doctor *' 'revoke *'" -l user -x -a '(__fish_complete_users)' -d 'Act on this user'\''s account (as root)'
complete -c fingerkey -n "__fingerkey_typed 'enroll *' 'list *' 'delete *' 'verify *' 'enable *' 'trust *' 'token store *' 'token get *' 'token refresh *' 'run *' 'key create *' 'key sign *' 'ssh create *' 'passkey delete *'" -l reader -x -d 'Use the reader whose name contains TEXT'
complete -c fingerkey -n "__fingerkey_typed 'enroll *' 'verify *' 'enable *' 'trust *' 'token store *' 'token get *' 'token refresh *' 'run *' 'key create *' 'key sign *' 'ssh create *' 'passkey delete *'" -l timeout -x -d 'Wait at most this long for a finger, such as 10s'
complete -c fingerkey -n "__fingerkey_typed 'verify *' 'enable *' 'trust *' 'token store *' 'token get *' 'token refresh *' 'run *' 'key create *' 'key sign *' 'ssh create *' 'passkey delete *'" -l attempts -x -d 'Give up after N misses'
complete -c fingerkey -n "__fingerkey_typed 'verify *' 'enable *' 'trust *' 'token store *' 'token get *' 'token refresh *' 'run *' 'key create *' 'key sign *' 'ssh create *' 'passkey delete *'" -l reason -x -d 'Say in the prompt why the touch is wanted'
complete -c fingerkey -n "__fingerkey_typed 'readers *'" -l watch -d 'Go on, and report readers as they come and go'
complete -c fingerkey -n "__fingerkey_typed 'enroll *'" -l replace -d 'Delete the finger'\''s old print without asking'
complete -c fingerkey -n "__fingerkey_typed 'delete *' 'passkey delete *'" -l all -d 'Delete all of them'
complete -c fingerkey -n "__fingerkey_typed 'passkey delete *'" -l newest -d 'Only the newest of them, so that one which it has replaced works again'
complete -c fingerkey -n "__fingerkey_typed 'verify *'" -l direct -d 'Only test the reader: one scan, which is not counted'
complete -c fingerkey -n "__fingerkey_typed 'log *'" -l limit -x -d 'Show the last N events (50 by default)'
complete -c fingerkey -n "__fingerkey_typed 'token store *' 'token get *' 'token refresh *' 'run *' 'key create *' 'key sign *'" -l account -x -d 'The app'\''s own name for the user'
complete -c fingerkey -n "__fingerkey_typed 'token store *'" -l context -x -d 'Keep this with the secret, up to 16 KiB'
complete -c fingerkey -n "__fingerkey_typed 'token store *' 'key create *'" -l expires -x -a 'never' -d 'End it sooner than the machine would (12h), or never'
complete -c fingerkey -n "__fingerkey_typed 'token store *'" -l lasting -d 'Keep it through finger changes, and with no end date'
complete -c fingerkey -n "__fingerkey_typed 'token get *' 'run *' 'passkey delete *'" -l password -d 'Give the account password in place of the touch'
complete -c fingerkey -n "__fingerkey_typed 'key sign *'" -l action -x -a 'register sign-in revoke' -d 'What the signature is for: sign-in, register or revoke'
complete -c fingerkey -n "__fingerkey_typed 'token store *' 'key create *' 'ssh create *'" -l require-hardware -d 'Refuse unless a TPM will hold the key'
complete -c fingerkey -n "__fingerkey_typed 'ssh setup *'" -l git -d 'Also sign git'\''s commits and tags'
complete -c fingerkey -n "__fingerkey_typed 'ssh setup *' 'setup *'" -l undo -d 'Put the PAM files back as they were'
complete -c fingerkey -n "__fingerkey_typed 'ssh setup *' 'setup *'" -l dry-run -d 'Only show what would change'
