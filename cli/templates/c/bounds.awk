# Carries each VB_BOUND and loopbound pragma of a preprocessed C file into the loop that follows it,
# which no macro can do. It keeps the lines as they are, and exits with 1 if there is none.

# An instruction that does nothing, and a note that tells the budget checker what it stands for.
function mark(is_in_body, trips) {
    return "__extension__({ __asm__ volatile __inline__(\"1: nop; .pushsection .note.vblank, \\\"a\\\";" \
        " .balign 4; .word 7, 16, 0x56420008; .asciz \\\"Vblank\\\"; .balign 4;" \
        " .word 1b, " loops ", " is_in_body ", %0; .popsection\" : : \"i\"(" trips ")); 0; })"
}

function refuse(problem) {
    return "switch (sizeof(struct { _Static_assert(0, \"" problem "\"); int unused; })) "
}

# What a token becomes. `state` says what is awaited: the rest of VB_BOUND's test, the loop's keyword,
# or the end of its head. `before` and `inside` are to go before the loop and before its body.
function rewrite(token,    text) {
    depth += (token == "(") - (token == ")")
    if (token == "vb_moved_by_bounds_awk_") {
        state = "test"; depth = 0; loops++
        return ""
    }
    if (state == "test") {
        if (depth == 0) state = "keyword"
        else if (depth > 1 || token != "(") inside = inside token
        return ""
    }
    text = token
    if (state == "keyword" && token !~ /^[ \t]/) {
        if (token !~ /^(for|while|do)$/) {
            state = before = inside = ""
            return refuse("a bound must come just before a loop") token
        }
        text = before token; before = ""; depth = 0
        state = token == "do" ? "body" : "head"
    } else if (state == "head" && token == ")" && depth == 0) {
        state = "body"
    }
    if (state == "body") {
        text = text " " inside " "; state = inside = ""
    }
    return text
}

/^[ \t]*#[ \t]*pragma[ \t]+loopbound/ {
    loops++; state = "keyword"
    if (sub(/.*[ \t]max[ \t]+/, "")) {
        before = "switch (" mark(0, 0) ") default: "
        inside = "if (" mark(1, $0) ") {} else"
    } else {
        before = refuse("write this pragma as: loopbound min A max B")
    }
    print ""
    next
}

/^#/ {
    print
    if (/"<built-in>"/) print "#pragma GCC diagnostic ignored \"-Wdangling-else\""
    next
}

{
    while ($0 != "" && (state != "" || index($0, "vb_moved_by_bounds_awk_"))) {
        match($0, /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[A-Za-z_0-9]+|[ \t]+|.)/)
        token = substr($0, 1, RLENGTH)
        $0 = substr($0, RLENGTH + 1)
        printf "%s", rewrite(token)
    }
    print
}

END { exit !loops }
