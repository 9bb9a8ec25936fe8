printf 'a\n\n\n\nb\nc' >f; cat f - f <f; cat -n f f; cat -b f; cat -s f; cat none f; echo $?

seq 20 >f; printf 'a\nb' >g; head f; head -3 f; head -n 1 f g; head -c 5 f; head -n -18 f; head -c -49 f; head -n 0 f; head -qn1 f g; head -n 5 g

seq 20 >f; printf 'a\nb' >g; tail f; tail -2 f; tail -n 1 g f; tail -c 4 f; tail -n +19 f; tail -c +49 f; tail -n 0 f; cat f | tail -n 3; tail -n 9 g

seq 2000 >f; tail -n 2 f; tail -n 1500 f | head -n 1; tail -n 9999 f | wc; tail -c 7 f; cat f | tail -n 700 | head -n 1; head -n 1000 f | tail -n 1

printf 'one two\n\tthree  \n\nfour' >f; seq 100 >g; wc f; wc -l f; wc -w <f; wc <f; cat f | wc; wc f g; wc -lc f g; wc -m f; cat f | wc -c

printf 'b\nA\na\nB\n10\n9\n-1\n\nb\n 3\n1.50\n1.5\n-0\n.7\n-2.5x' >f; for o in '' -r -n -nr -u -f -fu -nu -ns -b; do sort $o f | tr '\n' ,; echo; done

printf 'x 3 b\ny 10 a\nz  3 a\nw 2\n' >f; for o in -k2 -k2n -k2,2n '-k2,2nr -k1' '-k3 -r' '-k2b,2' '-s -k3,3' -k1.1,1.1r '-u -k2,2n'; do sort $o f | tr '\n' ,; echo; done; tr ' ' : <f | sort -t: -k3,3 -k2n

printf '2\n1\n' >f; sort -c f; echo $?; sort -o f f; cat f; sort -c f; echo $?; sort none; echo $?

printf 'a\na\nA\nb\nc\nc\nx 1\ny 1' >f; for o in '' -c -d -u -i -ic '-f 1' '-s 1' -cd; do uniq $o f | tr '\n' ,; echo; done

echo 'Hello,  World 123' >f; tr a-z A-Z <f; tr -d lo <f; tr -s ' l' <f; tr -cd '[:alpha:]\n' <f; tr '[:upper:]' '[:lower:]' <f; tr -cs A-Za-z '\n' <f; tr a-z 'x[y*]z' <f; tr -ds 0-9 l <f; tr '\054o-' '_0' <f

printf 'a:b:c:d\nnone\n:x\n' >f; for o in -f1 -f2- -f-2 -f3,1 '-s -f2' -f9 -f1-2,2-3; do cut -d: $o f; done; cut -c2-4 f; cut -b1,5- f; printf 'a\tb' | cut -f2; cut -f0 f; echo $?

printf 'apple pie\nBanana\ncherry-apple\na.c\nabc\n\n(x+y)\naa{2}\nend' >f
for o in '' -i -v -c -n -w -x -o -l -L -q -m1 -vc -on -H; do grep $o apple f; echo $?; done; grep -i banana f; grep -F a.c f; grep -e pie -e end f; grep -c '' f

printf 'apple pie\nBanana\ncherry-apple\na.c\nabc\n\n(x+y)\naa{2}\n*s\na^b$c\nend' >f; set -f
for p in '^a' 'e$' '^$' 'a.c' 'a\.c' '\(an\)\{2\}' 'x+y' 'p\+l' '(x' 'pie\|end' '[[:upper:]]' '[^a-z]' '[]x]' '\<a' 'e\>' '*s' 'a^b$c' 'a{2}' '\w\W\w'; do grep -n "$p" f | cut -d: -f1 | tr '\n' ' '; echo; done
for p in '(an){2}' 'p+l' 'a|ab|abc' 'x\+y' '^(a|B).*a$' 'ch?e' 'a{,1}b' '[a-c]+' '\(' 'a{2'; do grep -oE "$p" f | tr '\n' ' '; echo; done

seq 20 >f; echo 5 >g; grep 5 f g; grep -h 5 f g; grep -c 5 f g; grep -f g f; grep -A1 5 f; grep -nB2 '^[67]' f; grep -C1 5 f g; grep x none; echo $?; grep '[' f; echo $?; grep -s x none; echo $?

mkdir -p d/e; echo hit >d/a; echo hit >d/e/b; grep -r hit d | sort; cd d; grep -rl hit | sort

printf 'a\nbc\n' >a; printf 'a\nbd\n' >b; printf 'a\n' >c; cmp a a; echo $?; cmp a b; echo $?; cmp -s a b; echo $?; cmp -l a b; cmp a c; echo $?; cmp - a <a; cmp a none; echo $?

printf 'Hello,\tworld\n\0\377\200 and more text' >f; for o in '' -c -b -x -d '-An -tx1' '-Ax -tx1 -c' '-Ad -td2' '-tu4 -to1' -td8 '-j3 -N5 -c' '-w4 -td1'; do od $o f; done; printf '%064d' 0 | od -c; printf '%033d' 0 | od -v; od </dev/null

seq 3; seq 2 4; seq 10 -3 1; seq -s, -2 2; seq -w 8 10; seq 0 0.25 1; seq 5 1; seq -w -1 1; seq 1 2.5

printf 'caf\351 \377\n' >f; read a b <f; echo "$b$a" | od -c; grep -c 'caf. ' f; x=$(cat f); echo ${#x}

for c in cat wc head tail uniq 'cut -f1' 'tr a b' od sort 'grep a' ls rm cp mv mkdir; do $c -@ </dev/null; [ $? != 0 ] && echo refused; done
