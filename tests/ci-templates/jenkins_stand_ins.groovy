// Calls the step `dartCi` with stand-ins for the pipeline steps, in the current folder.
// Usage: groovy jenkins_stand_ins.groovy LIBRARY SCRIPT. Each step that publishes prints a line.
def library = new File(args[0])
def first = new File('.').canonicalFile
def workspace = first
def variables = [:]
def stashes = [:]
def inWorkspace = { path -> new File(workspace, path.toString()) }
def published = { name -> return { Map arguments -> println "${name} ${arguments}" } }

def sh = { Map call ->
    assert call.script instanceof String: 'a script must not have inputs put into it'
    def builder = new ProcessBuilder('sh', '-ec', call.script).directory(workspace)
    builder.environment().putAll(variables.findAll { it.value })
    def process = builder.start()
    def output = new StringBuilder()
    process.waitForProcessOutput(output, System.err)
    if (!call.returnStdout) print output
    if (call.returnStatus) return process.exitValue()
    assert process.exitValue() == 0
    return output.toString()
}
def within = { File folder, Closure body ->
    def outer = workspace
    workspace = folder
    try { body() } finally { workspace = outer }
}
def copy = { File from, File to -> assert ['cp', '-r', "${from}/.", "${to}"].execute().waitFor() == 0 }

def steps = new Binding(
    sh: sh,
    scm: first,
    checkout: { source -> assert ['git', 'clone', "${source}", "${workspace}"].execute().waitFor() == 0 },
    node: { label, body -> within(java.nio.file.Files.createTempDirectory(first.parentFile.toPath(), 'agent').toFile(), body) },
    parallel: { Map branches -> branches.values()*.call() },
    dir: { path, body -> within(inWorkspace(path), body) },
    deleteDir: { -> workspace.deleteDir() },
    pwd: { Map call -> "${workspace}@tmp" },
    fileExists: { path -> inWorkspace(path).exists() },
    writeFile: { Map call -> new File(call.file.toString()).with { parentFile.mkdirs(); text = call.text } },
    libraryResource: { path -> new File(library, "resources/${path}").text },
    withEnv: { List entries, Closure body ->
        def outer = variables
        variables = outer + entries.collectEntries { String entry -> entry.split('=', 2) as List }
        try { body() } finally { variables = outer }
    },
    stash: { Map call -> stashes[call.name.toString()] = [workspace, call.includes - '/**'] },
    unstash: { name ->
        def (from, path) = stashes[name.toString()]
        inWorkspace(path).mkdirs()
        copy(new File(from, path), inWorkspace(path))
    },
    attachments: { -> 'attachments' },
    junit: published('junit'),
    publishHTML: published('publishHTML'),
    recordCoverage: published('recordCoverage'),
    archiveArtifacts: published('archiveArtifacts'),
    error: { message -> throw new IllegalStateException(message.toString()) },
)
def step = new GroovyShell(steps).parse(new File(library, 'vars/dartCi.groovy'))

// Of the Jenkinsfile, only the syntax and the names of the step's inputs can be checked.
def jenkinsfile = new GroovyShell(new Binding(env: [:], params: [:]))
        .parse(new File(library, 'Jenkinsfile').text.replaceAll(/@Library.*/, ''))
jenkinsfile.metaClass.methodMissing = { String name, arguments ->
    if (name == 'dartCi') println "Jenkinsfile tests ${step.withDefaults(arguments[0]).baseline}"
    arguments.findAll { it instanceof Closure }*.call()
}
jenkinsfile.run()

def attempt = { Map inputs ->
    try {
        step.call(inputs)
        println 'SUCCESS'
    } catch (IllegalStateException failure) {
        println "FAILURE ${failure.message}"
    }
}
new GroovyShell(new Binding(dartCi: attempt)).evaluate(args[1])
