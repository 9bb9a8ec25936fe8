//// stray_character => stray '@'
int f(void) { return 0@1; }
//// stray_backslash => stray
int x = 1 \ + 2;
//// stray_hash => stray '#'
int x = 1 # 2;
//// letters_after_a_number => invalid number '1foo'
int x = 1foo;
//// eight_in_octal => invalid number
int x = 08;
//// hexadecimal_without_digits => invalid number
int x = 0x;
//// two_points => invalid number
double x = 1.0.0;
//// exponent_without_digits => invalid number
double x = 1e+;
//// hexadecimal_float_without_exponent => invalid number
double x = 0x1.8;
//// mixed_case_long_suffix => invalid number
long long x = 1lL;
//// constant_too_large => too large
unsigned long long x = 18446744073709551616u;
//// decimal_too_large_to_be_signed => add 'u'
unsigned long long x = 18446744073709551615;
//// empty_character => empty character
int c = '';
//// unknown_escape => unknown escape
char *s = "\y";
//// escape_out_of_range => out of range
char *s = "\x100";
//// short_universal_name => universal character
char *s = "\u12";
//// unclosed_string => missing the closing "
char *s = "abc; //!
int x;
//// unclosed_character => missing the closing '
int c = 'a;
//// unclosed_comment => unterminated comment
int x; /* never //!
int y;
//// unknown_directive => unknown directive #frobnicate
#frobnicate
//// error_directive => #error stop here
#error stop here
//// missing_header => cannot find the header
#include "no_such_header.h"
//// include_without_quotes => expected "FILE"
#include stdio.h
//// if_without_endif => no #endif
#if 1 //!
int x;
//// endif_without_if => #endif without #if
#endif
//// else_after_else => #else after #else
#if 0
#else
#else //!
#endif
//// empty_condition => expected a condition
#if //!
#endif
//// division_by_zero_in_a_condition => division by zero
#if 1 / 0 //!
#endif
//// floating_condition => floating constant
#if 1.0 //!
#endif
//// unbalanced_condition => expected ')'
#if (1 //!
#endif
//// tokens_after_endif => extra tokens
#if 1
#endif FOO
//// define_without_a_name => expected a macro name
#define 3 4
//// macro_redefined => redefined
#define A 1
#define A 2
//// duplicate_macro_parameter => duplicate macro parameter
#define F(a, a) a
//// hash_without_a_parameter => must be followed by a parameter
#define F(a) #b
//// paste_at_the_end => '##' cannot
#define F(a) a ##
//// invalid_paste => not one token
#define F(a, b) a##b
int x = F(1 +, -2);
//// too_few_macro_arguments => takes 2 arguments, not 1
#define F(a, b) a
int x = F(1);
//// unclosed_macro_call => never end
#define F(a) a
int x = F(1;
//// missing_semicolon => expected ';'
int f(void) {
    return 1 //!
}
//// missing_parenthesis => expected ')'
int x = (1 + 2;
//// missing_brace => expected '}'
int f(void) { return 1;
//// extra_brace => expected a type
int f(void) { return 1; } }
//// missing_operand => expected an expression
int x = 1 + ;
//// missing_operator => expected ';'
int f(void) { return 1 2; }
//// conditional_without_colon => expected ':'
int x = 1 ? 2;
//// conditional_without_middle => expected an expression
int x = 1 ? : 2;
//// keyword_as_a_name => expected an identifier
int return = 1;
//// else_without_if => expected an expression
void f(void) { else; }
//// if_without_parentheses => expected '('
void f(void) { if 1 return; }
//// do_without_while => expected 'while'
void f(void) { do {} return; }
//// for_with_one_semicolon => expected ';'
void f(int i) { for (i = 0; i < 3) {} }
//// declaration_as_a_body => needs a block
void f(void) { if (1) int x = 0; }
//// declaration_after_a_label => needs a block
void f(void) { here: int x = 0; }
//// label_at_the_end_of_a_block => expected an expression
void f(void) { here: }
//// trailing_comma_in_a_call => expected an expression
int g(int); int f(void) { return g(1,); }
//// trailing_comma_in_parameters => expected a type
int f(int a,);
//// only_an_ellipsis => expected a type
int f(...);
//// nested_function => inside another
int f(void) { int g(void) { return 1; } return g(); }
//// statement_at_file_scope => expected a type
return 0;
//// implicit_int => unknown type name 'x'
static x = 1;
//// unknown_type => unknown type name 'string'
int f(string s);
//// two_base_types => invalid combination
int float x;
//// signed_and_unsigned => invalid combination
signed unsigned x;
//// three_longs => invalid combination
long long long x;
//// unsigned_double => invalid combination
unsigned double x;
//// struct_without_its_semicolon => is a ';' missing
struct s { int a; }
int x;
//// two_storage_classes => one storage class
static extern int x;
//// storage_class_in_a_cast => expected an expression
int x = (static int)1;
//// empty_initialiser => cannot be empty
int a[2] = {};
//// empty_struct => needs a member
struct s {};
//// empty_enum => expected an identifier
enum e {};
//// member_with_an_initialiser => expected ';'
struct s { int a = 1; };
//// static_member => storage class
struct s { static int a; };
//// declares_nothing => does not declare anything
int;
//// undeclared_variable => 'y' is not declared
int f(int x) {
    x++;
    return y; //!
}
//// undeclared_function => 'g' is not declared
int f(void) { return g(); }
//// used_after_its_scope => 'i' is not declared
int f(void) { for (int i = 0; i < 3; i++) {} return i; }
//// local_declared_twice => already declared
void f(void) { int a; int a; }
//// local_hides_a_parameter => already declared
void f(int a) { int a; }
//// duplicate_parameter => already declared
int f(int a, int a);
//// unnamed_parameter_in_a_definition => has no name
int f(int) { return 0; }
//// void_parameter => type 'void'
int f(int a, void);
//// static_parameter => can only be 'register'
int f(static int a);
//// function_defined_twice => already defined
int f(void) { return 1; }
int f(void) { return 2; }
//// object_defined_twice => already defined
int x = 1;
int x = 1;
//// conflicting_object_types => conflicting types
int x;
long x;
//// conflicting_qualifiers => conflicting types
extern const int x;
int x;
//// conflicting_array_lengths => conflicting types
extern int a[3];
int a[4];
//// conflicting_prototypes => conflicting types
int f(int);
int f(unsigned);
//// prototype_needs_no_promotion => conflicting types
int f();
int f(char);
//// conflict_across_blocks => conflicting types
void f(void) { extern int x; }
void g(void) { extern double x; }
//// static_after_extern => with and without 'static'
int f(void);
static int f(void);
//// typedef_redefined => already declared
typedef int t;
typedef long t;
//// typedef_then_object => already declared
typedef int t;
int t;
//// enumerator_repeated => already declared
enum a { X };
enum b { X };
//// extern_after_a_local => already declared
void f(void) { int x; extern int x; }
//// extern_initialised_in_a_block => cannot have an initialiser
void f(void) { extern int x = 1; }
//// static_function_in_a_block => can only be 'extern'
void f(void) { static int g(void); }
//// static_in_a_for => only automatic
void f(void) { for (static int i = 0;;) {} }
//// auto_at_file_scope => inside a function
auto int x;
//// inline_object => only a function can be 'inline'
inline int x;
//// initialised_function => only an object
int f(void) = 0;
//// initialised_typedef => only an object
typedef int t = 0;
//// static_function_never_defined => never defined
static int f(void); //!
int g(void) { return f(); }
//// void_object => size is not known
void f(void) { void v; }
//// incomplete_local => size is not known
struct s; void f(void) { struct s v; }
//// incomplete_to_the_end => size is not known
struct s v;
//// local_array_without_a_length => size is not known
void f(void) { int a[]; }
//// negative_length => must be positive
int a[-1];
//// zero_length => must be positive
int a[0];
//// floating_length => must be an integer
int a[2.0];
//// variable_length_at_file_scope => must be a constant
int n; int a[n];
//// array_of_functions => array's element
int a[3](void);
//// array_of_incomplete_arrays => array's element
int a[3][];
//// function_returning_an_array => cannot return
int f(void)[3];
//// function_returning_a_function => cannot return
int f(void)(void);
//// restrict_on_an_int => only a pointer
restrict int x;
//// static_in_an_objects_brackets => only a parameter
int a[static 3];
//// struct_defined_twice => already defined
struct s { int a; };
struct s { int a; };
//// struct_contains_itself => size is not known
struct s { struct s inner; };
//// wrong_kind_of_tag => another kind
struct s { int a; };
union s u;
//// duplicate_member => duplicate member 'a'
struct s { int a; char a; };
//// duplicate_anonymous_member => duplicate member 'a'
struct s { int a; union { char a; }; };
//// function_member => size is not known
struct s { int f(void); };
//// flexible_array_in_the_middle => must be the last
struct s { int n; int a[]; int b; };
//// flexible_array_alone => must follow
struct s { int a[]; };
//// bit_field_too_wide => from 1 to 32
struct s { int a : 33; };
//// named_bit_field_of_no_width => from 1 to 32
struct s { int a : 0; };
//// floating_bit_field => integer type
struct s { float a : 3; };
//// enum_used_before_its_definition => before it is defined
enum later x;
//// enumerator_overflows => does not fit
enum { A = 2147483647, B };
//// enumerator_not_constant => integer constant
int n; enum { A = n };
//// static_assertion_fails => static assertion failed: "too small"
_Static_assert(sizeof(char) > 1, "too small");
//// odd_alignment => power of two
_Alignas(3) int x;
//// static_initialiser_reads_a_variable => must be a constant
int a; int b = a;
//// static_initialiser_calls => must be a constant
int f(void); int x = f();
//// static_initialiser_takes_a_locals_address => must be a constant
void f(void) { int a; static int *p = &a; }
//// static_initialiser_divides_by_zero => must be a constant
int x = 1 / 0;
//// too_many_elements => too many initialisers
int a[2] = {1,
            2,
            3}; //!
//// too_many_members => too many initialisers
struct { int a; } s = {1, 2};
//// two_values_for_a_scalar => too many initialisers
int x = {1, 2};
//// two_values_for_a_union => too many initialisers
union { int a, b; } u = {1, 2};
//// string_too_long => too long
char s[2] = "abc";
//// string_for_an_int_array => list in braces
int a[4] = "abc";
//// array_from_a_scalar => list in braces
void f(void) { int a[2] = 1; }
//// struct_from_a_scalar => cannot initialise
struct s { int a; }; void f(void) { struct s v = 1; }
//// designator_out_of_range => outside the array
int a[2] = {[2] = 1};
//// designator_names_no_member => no member 'b'
struct { int a; } s = {.b = 1};
//// index_designator_in_a_struct => not an array
struct { int a; } s = {[0] = 1};
//// flexible_array_initialised => flexible array
struct { int n; int a[]; } s = {1, {2}};
//// assignment_to_a_value => needs an object
void f(int a) { a + 1 = 2; }
//// assignment_to_a_cast => needs an object
void f(int a) { (int)a = 2; }
//// assignment_to_a_conditional => needs an object
void f(int a, int b) { (1 ? a : b) = 2; }
//// assignment_to_a_results_member => needs an object
struct s { int a; } g(void); void f(void) { g().a = 1; }
//// increment_of_an_increment => needs an object
void f(int a) { a++++; }
//// assignment_to_an_array => cannot change
void f(void) { int a[2], b[2]; a = b; }
//// assignment_to_a_function => cannot change
void g(void); void f(void) { g = f; }
//// assignment_to_const => const
void f(const int *p) { *p = 1; }
//// assignment_over_a_const_member => const
struct s { const int a; }; void f(struct s *p) { *p = p[1]; }
//// member_of_a_const_struct => const
struct s { int a[2]; }; void f(const struct s *p) { p->a[0]++; }
//// pointer_from_an_integer => without a cast
int *p = 5;
//// integer_from_a_pointer => without a cast
void f(int *p) { int n = p; }
//// incompatible_pointers => 'long *' from 'int *'
void f(int *p) { long *q = p; }
//// pointers_differ_in_sign => without a cast
void f(char *p) { unsigned char *q = p; }
//// const_is_discarded => discards a qualifier
void f(const char *p) { char *q = p; }
//// const_is_added_too_deep => without a cast
void f(char **p) { const char **q = p; }
//// incompatible_function_pointers => 'int (*)(void)' from 'int (*)(int)'
int g(int); int (*p)(void) = g;
//// different_structs => cannot assign
struct a { int x; } a; struct b { int x; } b; void f(void) { a = b; }
//// void_value_used => cannot initialise
void g(void); void f(void) { int x = g(); }
//// pointer_cast_to_double => cannot cast
double f(int *p) { return (double)p; }
//// cast_to_a_struct => cannot cast
struct s { int a; }; void f(void) { (struct s)1; }
//// cast_to_an_array => cannot cast
void f(int *p) { (int[2])p; }
//// remainder_of_doubles => invalid operands to '%'
double f(double a) { return a % 2; }
//// shift_of_a_double => invalid operands to '<<'
void f(double a) { a <<= 2; }
//// complement_of_a_double => invalid operand to '~'
int f(double a) { return ~a; }
//// negated_pointer => invalid operand to '-'
void f(int *p) { -p; }
//// sum_of_pointers => invalid operands to '+'
void f(int *p) { p + p; }
//// integer_minus_a_pointer => invalid operands to '-'
void f(int *p) { 0 - p; }
//// difference_of_unlike_pointers => invalid operands to '-'
void f(int *p, char *q) { p - q; }
//// arithmetic_on_void => unknown size
void f(void *p) { p++; }
//// unlike_pointers_compared => invalid operands to '=='
int f(int *p, char *q) { return p == q; }
//// pointer_compared_with_one => invalid operands to '!='
int f(int *p) { return p != 1; }
//// pointer_ordered_against_zero => invalid operands to '>'
int f(int *p) { return p > 0; }
//// structs_compared => invalid operands to '=='
struct s { int a; } x; int f(void) { return x == x; }
//// struct_as_a_condition => a condition must be
struct s { int a; } x; void f(void) { while (x) {} }
//// conditional_arms_disagree => invalid operands to ':'
void f(int *p) { 1 ? p : 2.0; }
//// dereferenced_integer => not a pointer
int f(int a) { return *a; }
//// address_of_a_value => needs an object
int *p = &3;
//// address_of_a_bit_field => bit-field has no address
struct { int a : 3; } s; int *p = &s.a;
//// address_of_a_register => 'register'
void f(void) { register int r; int *p = &r; }
//// floating_index => cannot index
int f(int *p) { return p[1.0]; }
//// indexed_integer => cannot index
int f(int a) { return a[0]; }
//// missing_member => 'struct s' has no member 'b'
struct s { int a; } x; int f(void) { return x.b; }
//// dot_on_a_pointer => not a struct or union
struct s { int a; } *p; int f(void) { return p.a; }
//// arrow_on_a_struct => not a pointer
struct s { int a; } x; int f(void) { return x->a; }
//// member_of_an_incomplete_type => size is not known
struct s *p; int f(void) { return p->a; }
//// size_of_a_function => size is not known
int f(void) { return sizeof f; }
//// size_of_a_bit_field => bit-field
struct { int a : 3; } s; int n = sizeof s.a;
//// called_integer => not a function
int f(int a) { return a(); }
//// too_few_arguments => takes 2 arguments, not 1
int g(int, int); int f(void) { return g(1); }
//// too_many_arguments => takes 0 arguments, not 1
int g(void); int f(void) { return g(1); }
//// wrong_argument_type => 'char *' from 'double'
int g(char *); int f(void) { return g(1.0); }
//// generic_without_a_match => no association
int x = _Generic(1.0, int: 1);
//// va_start_without_an_ellipsis => has no '...'
#include <stdarg.h>
void f(int n) { va_list ap; va_start(ap, n); }
//// value_returned_from_void => cannot return a value
void f(void) { return 1; }
//// nothing_returned => must return a value
int f(void) { return; }
//// wrong_type_returned => cannot return
int *f(double d) { return d; }
//// break_outside_a_loop => 'break' is outside
void f(void) { if (1) break; }
//// continue_in_a_switch => 'continue' is outside
void f(int a) { switch (a) { default: continue; } }
//// case_outside_a_switch => 'case' is outside
void f(void) { case 1:; }
//// default_outside_a_switch => 'default' is outside
void f(void) { default:; }
//// duplicate_case => duplicate case
void f(int a) {
    switch (a) {
    case 2:
    case 1 + 1:; //!
    }
}
//// cases_equal_once_converted => duplicate case
void f(unsigned a) { switch (a) { case -1: case 0xffffffff:; } }
//// two_defaults => already has a 'default'
void f(int a) { switch (a) { default: default:; } }
//// case_not_constant => integer constant
void f(int a) { switch (a) { case a:; } }
//// switch_on_a_double => needs an integer
void f(double a) { switch (a) {} }
//// undefined_label => label 'out' is not defined
void f(void) {
    goto out; //!
}
//// label_of_another_function => not defined
void g(void) { out:; }
void f(void) { goto out; }
//// duplicate_label => duplicate label
void f(void) { a:; { a:; } }
//// error_inside_a_macro => 'missing' is not declared
#define USE(x) ((x) + 1)
int f(void) { return USE(missing); }
